package dev.highwater.catalog;

import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.SourceSpec;
import dev.highwater.definition.StoredJson;
import dev.highwater.web.ETags;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A lake, and the schema that its tables go to. */
@Entity
public class Source {

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private long id;

    private String name;
    private String definition;
    private @Nullable String sealedSecret;
    private @Nullable String sealedCatalogSecret;
    private @Nullable Instant nextRefreshAt;

    protected Source() {}

    Source(
            SourceDefinition definition,
            @Nullable String sealedSecret,
            @Nullable String sealedCatalogSecret,
            Instant now) {
        this.name = definition.spec().name();
        this.definition = StoredJson.write(definition);
        this.sealedSecret = sealedSecret;
        this.sealedCatalogSecret = sealedCatalogSecret;
        this.nextRefreshAt = definition.spec().schedule().next(now);
    }

    public long id() {
        return id;
    }

    public String name() {
        return name;
    }

    public SourceSpec spec() {
        return definition().spec();
    }

    public @Nullable Instant nextRefreshAt() {
        return nextRefreshAt;
    }

    public SourceDefinition definition() {
        return StoredJson.read(definition, SourceDefinition.class);
    }

    @Nullable
    String sealedSecret() {
        return sealedSecret;
    }

    @Nullable
    String sealedCatalogSecret() {
        return sealedCatalogSecret;
    }

    /** Of the definition as it is shown, so it says nothing about the secrets. */
    public String eTag() {
        return ETags.of(definition);
    }

    /** A run that is due stays due, unless the schedule itself changes. */
    void redefine(SourceDefinition next, @Nullable String nextSecret, @Nullable String nextCatalogSecret, Instant now) {
        boolean rescheduled = !next.spec().schedule().equals(spec().schedule());
        definition = StoredJson.write(next);
        sealedSecret = nextSecret;
        sealedCatalogSecret = nextCatalogSecret;
        if (rescheduled) {
            scheduleAfter(now);
        }
    }

    void scheduleAfter(Instant now) {
        nextRefreshAt = spec().schedule().next(now);
    }
}
