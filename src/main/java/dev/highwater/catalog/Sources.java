package dev.highwater.catalog;

import static java.util.stream.Collectors.joining;

import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.SourceSpec;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.table.ErrorCode;
import dev.highwater.table.HighwaterException;
import dev.highwater.table.Violations;
import dev.highwater.web.ETags;
import dev.highwater.web.Submitted;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Creates, edits and deletes sources. */
@Service
@Transactional
class Sources {

    private final SourceRepository sources;
    private final TableRepository tables;
    private final AllowedRoots allowedRoots;
    private final Clock clock;

    Sources(SourceRepository sources, TableRepository tables, AllowedRoots allowedRoots, Clock clock) {
        this.sources = sources;
        this.tables = tables;
        this.allowedRoots = allowedRoots;
        this.clock = clock;
    }

    List<SourceDefinition> list(String after, int limit) {
        return sources.findByNameGreaterThanOrderByName(after, Limit.of(limit)).stream()
                .map(Source::definition)
                .toList();
    }

    Saved<SourceDefinition> create(Submitted<SourceDefinition> body) {
        String name = validate(body.value(), body.violations());
        if (sources.findByName(name).isPresent()) {
            throw exists(name);
        }
        return insert(body.value());
    }

    Saved<SourceDefinition> put(String name, Submitted<SourceDefinition> body, @Nullable String ifMatch) {
        SourceDefinition definition = body.value().named(name);
        Saved.requireSameName(definition.name(), name, body.violations());
        validate(definition, body.violations());
        Source source = sources.findLockedByName(name).orElse(null);
        ETags.requireMatch(ifMatch, source == null ? null : source.eTag());
        if (source == null) {
            return insert(definition);
        }
        source.redefine(definition, clock.instant());
        return new Saved<>(definition, source.eTag(), false, null);
    }

    void delete(String name, @Nullable String ifMatch) {
        Source source = sources.findLockedByName(name).orElseThrow(() -> Catalog.noSource(name));
        ETags.requireMatch(ifMatch, source.eTag());
        if (tables.existsBySource(source)) {
            throw new HighwaterException(
                    ErrorCode.SOURCE_NOT_EMPTY, "Source %s still has tables. Delete them first".formatted(name));
        }
        sources.delete(source);
    }

    private String validate(SourceDefinition definition, Violations violations) {
        SourceSpec spec = definition.resolve(violations);
        if (definition.storage() != null && !allowedRoots.permit(spec.folder())) {
            violations.add(
                    "storage.path",
                    "must lie within HIGHWATER_ALLOWED_ROOTS, which is "
                            + allowedRoots.roots().stream().map(Path::toString).collect(joining(", ")));
        } else if (Files.isRegularFile(spec.folder())) {
            violations.add("storage.path", "must be a folder, and is a file");
        }
        violations.throwIfAny();
        return spec.name();
    }

    private Saved<SourceDefinition> insert(SourceDefinition definition) {
        Source source = new Source(definition, clock.instant());
        try {
            sources.saveAndFlush(source);
        } catch (DataIntegrityViolationException raced) {
            throw exists(source.name());
        }
        return new Saved<>(definition, source.eTag(), true, null);
    }

    private static HighwaterException exists(String name) {
        return new HighwaterException(ErrorCode.ALREADY_EXISTS, "Source %s exists. PUT replaces it".formatted(name));
    }
}
