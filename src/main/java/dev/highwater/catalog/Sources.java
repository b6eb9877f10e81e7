package dev.highwater.catalog;

import static java.util.Objects.requireNonNull;

import dev.highwater.access.Caller;
import dev.highwater.definition.IcebergCatalogDefinition;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.SourceSpec;
import dev.highwater.definition.StorageDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import dev.highwater.web.ETags;
import dev.highwater.web.Submitted;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Creates, edits and deletes sources. */
@Service
@Transactional
public class Sources {

    private final SourceRepository sources;
    private final TableRepository tables;
    private final StorageRules storageRules;
    private final IcebergCatalogRules catalogRules;
    private final EngineRules engineRules;
    private final Connections connections;
    private final Webhooks webhooks;
    private final Edits edits;
    private final Clock clock;

    Sources(
            SourceRepository sources,
            TableRepository tables,
            StorageRules storageRules,
            IcebergCatalogRules catalogRules,
            EngineRules engineRules,
            Connections connections,
            Webhooks webhooks,
            Edits edits,
            Clock clock) {
        this.sources = sources;
        this.tables = tables;
        this.storageRules = storageRules;
        this.catalogRules = catalogRules;
        this.engineRules = engineRules;
        this.connections = connections;
        this.webhooks = webhooks;
        this.edits = edits;
        this.clock = clock;
    }

    public List<SourceDefinition> list(String after, int limit, Caller caller) {
        return sources.findByNameGreaterThanOrderByName(after, Limit.unlimited()).stream()
                .filter(source -> caller.covers(source.name()))
                .limit(limit)
                .map(Source::definition)
                .toList();
    }

    public Saved<SourceDefinition> create(Submitted<SourceDefinition> body, Caller caller) {
        check(body, null, caller);
        String name = body.value().spec().name();
        if (sources.findByName(name).isPresent()) {
            throw exists(name);
        }
        return insert(body.value(), caller);
    }

    public Saved<SourceDefinition> put(
            String name, Submitted<SourceDefinition> body, @Nullable String ifMatch, Caller caller) {
        SourceDefinition definition = body.value().named(name);
        Saved.requireSameName(definition.name(), name, body.violations());
        Source source = sources.findLockedByName(name).orElse(null);
        check(new Submitted<>(definition, body.violations()), source, caller);
        ETags.requireMatch(ifMatch, source == null ? null : source.eTag());
        if (source == null) {
            return insert(definition, caller);
        }
        redefine(source, definition, caller);
        return new Saved<>(source.definition(), source.eTag(), false, null);
    }

    public void delete(String name, @Nullable String ifMatch, Caller caller) {
        Source source = sources.findLockedByName(name).orElseThrow(() -> Catalog.noSource(name));
        ETags.requireMatch(ifMatch, source.eTag());
        if (tables.existsBySource(source)) {
            throw new HighwaterException(
                    ErrorCode.SOURCE_NOT_EMPTY, "Source %s still has tables. Delete them first".formatted(name));
        }
        sources.delete(source);
        edits.ofSource(caller, Edit.Action.DELETE, source);
        connections.forget(source);
    }

    /** Refuses what creating the source, or replacing the present one, would refuse for its fields or its caller. */
    public void check(Submitted<SourceDefinition> body, @Nullable Source present, Caller caller) {
        check(body, present, Set.of(), caller);
    }

    /** @param leaving the tables that will have been deleted by then */
    void check(Submitted<SourceDefinition> body, @Nullable Source present, Set<String> leaving, Caller caller) {
        SourceDefinition definition = body.value();
        if (present == null) {
            requireAllSources(caller, "create a source");
        } else if (moves(present, definition)) {
            requireAllSources(caller, "change where a source's storage lies, or its identity");
        } else if (!Objects.equals(
                definition.spec().icebergCatalog(), present.spec().icebergCatalog())) {
            requireAllSources(caller, "change a source's Iceberg catalog, or its identity there");
        }
        Violations violations = body.violations();
        SourceSpec spec = definition.resolve(violations);
        StorageDefinition storage = definition.storage();
        if (storage != null) {
            storageRules.check(storage, spec.location(), present, violations);
        }
        if (definition.icebergCatalog() != null) {
            catalogRules.check(definition.icebergCatalog(), requireNonNull(spec.icebergCatalog()), present, violations);
        } else if (present != null && present.definition().icebergCatalog() != null) {
            refuseIfCatalogIsNeeded(present, leaving, violations);
        }
        engineRules.check(spec, violations);
        webhooks.check(spec.webhooks(), present, violations);
        violations.throwIfAny();
    }

    /** The fields of a checked definition that bring other secrets than the stored ones. */
    List<String> changedSecrets(Source source, SourceDefinition next) {
        List<String> fields = new ArrayList<>();
        if (!Objects.equals(storageRules.sealedSecret(next, source), source.sealedSecret())) {
            StorageRules.sentSecret(next.storage()).ifPresent(secret -> fields.add(secret.field()));
        }
        if (!Objects.equals(catalogRules.sealedSecret(next, source), source.sealedCatalogSecret())) {
            IcebergCatalogRules.sentSecret(next).ifPresent(secret -> fields.add(secret.field()));
        }
        fields.addAll(webhooks.changedSecrets(source, next.spec().webhooks()));
        return fields;
    }

    private void refuseIfCatalogIsNeeded(Source source, Set<String> leaving, Violations violations) {
        tables.findBySourceAndNameGreaterThanOrderByName(source, "", Limit.unlimited()).stream()
                .filter(table -> !leaving.contains(table.name())
                        && table.target().spec().input().needsCatalog())
                .findFirst()
                .ifPresent(table -> violations.add(
                        IcebergCatalogDefinition.FIELD,
                        "is needed while tables are read by name, as %s is. Delete them, or name their folders"
                                .formatted(table.name())));
    }

    private Saved<SourceDefinition> insert(SourceDefinition definition, Caller caller) {
        Source source = new Source(
                definition,
                storageRules.sealedSecret(definition, null),
                catalogRules.sealedSecret(definition, null),
                clock.instant());
        try {
            sources.saveAndFlush(source);
        } catch (DataIntegrityViolationException raced) {
            throw exists(source.name());
        }
        webhooks.replace(source, definition.spec().webhooks());
        edits.ofSource(caller, Edit.Action.CREATE, source);
        return new Saved<>(source.definition(), source.eTag(), true, null);
    }

    private void redefine(Source source, SourceDefinition definition, Caller caller) {
        String secret = storageRules.sealedSecret(definition, source);
        boolean newSecret = !Objects.equals(secret, source.sealedSecret());
        if (newSecret || moves(source, definition)) {
            connections.forget(source);
        }
        String catalogSecret = catalogRules.sealedSecret(definition, source);
        boolean newCatalogSecret = !Objects.equals(catalogSecret, source.sealedCatalogSecret());
        String eTag = source.eTag();
        source.redefine(definition, secret, catalogSecret, clock.instant());
        boolean newWebhooks = webhooks.replace(source, definition.spec().webhooks());
        if (newSecret || newCatalogSecret || newWebhooks || !eTag.equals(source.eTag())) {
            edits.ofSource(caller, Edit.Action.EDIT, source);
        }
    }

    private static boolean moves(Source source, SourceDefinition definition) {
        return !definition.spec().location().equals(source.spec().location());
    }

    /** Else a caller who is limited to some sources could point one of them at the data of another. */
    private static void requireAllSources(Caller caller, String action) {
        if (caller.sources() != null) {
            throw new HighwaterException(ErrorCode.FORBIDDEN, "Only a token for all sources may " + action);
        }
    }

    static HighwaterException exists(String name) {
        return new HighwaterException(ErrorCode.ALREADY_EXISTS, "Source %s exists. PUT replaces it".formatted(name));
    }
}
