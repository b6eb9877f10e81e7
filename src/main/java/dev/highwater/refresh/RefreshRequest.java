package dev.highwater.refresh;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.definition.Fields;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.model.Guard;
import dev.highwater.model.Key;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import dev.highwater.run.RefreshCommand;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request to refresh, as it was sent. It is stored with the refresh. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RefreshRequest(
        @Nullable Mode mode,
        @Nullable List<String> tables,
        @Nullable String processIncrementalFrom,
        @Nullable List<Guard> allow,
        @Nullable ScopeDefinition scope,
        @Nullable Boolean dryRun) {

    public static final RefreshRequest INCREMENTAL = new RefreshRequest(null, null, null, null, null, null);

    public Mode effectiveMode() {
        return requireNonNullElse(mode, Mode.INCREMENTAL);
    }

    public boolean allows(Guard guard) {
        return Fields.elements(allow).contains(guard);
    }

    boolean asksForDryRun() {
        return requireNonNullElse(dryRun, false);
    }

    public boolean changesNothing() {
        return asksForDryRun() || !effectiveMode().changesRows();
    }

    /** Whether its end shows if the table keeps step with its files. */
    boolean tellsStatus() {
        return !changesNothing() && mode != Mode.ERASE;
    }

    public RefreshRequest withoutValues() {
        return new RefreshRequest(
                mode, tables, processIncrementalFrom, allow, scope == null ? null : scope.withoutValues(), dryRun);
    }

    /** The same request, with the same guards lifted, and no dry run. */
    public RefreshRequest forReal() {
        return new RefreshRequest(mode, tables, processIncrementalFrom, allow, scope, null);
    }

    /** Checks the request against a source's tables, and picks those that it names. */
    List<TableSpec> select(List<TableSpec> available, Violations violations) {
        if (mode == Mode.ERASE) {
            violations.add("mode", "cannot be erase here; post the keys to the table's erasures");
        }
        List<TableSpec> selected = named(available, violations);
        if (violations.has("mode")) {
            return selected;
        }
        if (effectiveMode() != Mode.FULL) {
            Fields.absent(processIncrementalFrom, "processIncrementalFrom", "is for mode full", violations);
        } else if (!selected.isEmpty()
                && selected.stream().noneMatch(table -> table.input().hasHours())) {
            Fields.absent(
                    processIncrementalFrom, "processIncrementalFrom", FullRefreshDefinition.NO_CUTOFF, violations);
        }
        Fields.instant(processIncrementalFrom, "processIncrementalFrom", violations);
        if (!Fields.elements(allow).stream().allMatch(effectiveMode()::meets)) {
            violations.add(
                    "allow",
                    allows(Guard.TARGET_EXISTS)
                            ? "can have TARGET_EXISTS only in mode full"
                            : "is for the modes full and recompute, and with MASS_DELETE for incremental too");
        }
        if (effectiveMode() != Mode.RECOMPUTE) {
            Fields.absent(scope, "scope", "is for mode recompute", violations);
        } else if (scope == null) {
            violations.add("scope", "is required for mode recompute");
        } else {
            selected.forEach(table -> scope.resolve(table, violations));
        }
        return selected;
    }

    /** What the request asks of one table. An edit since then can have made its scope invalid. */
    public RefreshCommand command(
            TableSpec table, @Nullable Duration lookback, @Nullable TableSpec edit, List<Key> toErase) {
        Violations violations = new Violations();
        Set<Guard> allowed = Set.copyOf(Fields.elements(allow));
        RefreshCommand command = switch (effectiveMode()) {
            case INCREMENTAL -> new RefreshCommand.Incremental(lookback, allowed);
            case FULL ->
                new RefreshCommand.Full(
                        Fields.instant(processIncrementalFrom, "processIncrementalFrom", violations), allowed, edit);
            case RECOMPUTE -> new RefreshCommand.Recompute(requireNonNull(scope).resolve(table, violations), allowed);
            case VERIFY -> new RefreshCommand.Verify(asksForDryRun());
            case ERASE -> new RefreshCommand.Erase(toErase);
        };
        violations.throwIfAny();
        return command;
    }

    private List<TableSpec> named(List<TableSpec> available, Violations violations) {
        if (tables == null) {
            if (effectiveMode().rederives()) {
                violations.add(
                        "tables", "is required for mode " + effectiveMode().wireName());
                return List.of();
            }
            if (available.isEmpty()) {
                violations.add("tables", "would be empty: the source has no tables yet");
            }
            return available;
        }
        if (tables.isEmpty()) {
            violations.add("tables", "must name at least one table");
        }
        return Fields.each(tables, "tables", (name, field) -> {
                    Optional<TableSpec> found = available.stream()
                            .filter(table -> table.name().equals(name))
                            .findFirst();
                    if (found.isEmpty()) {
                        violations.add(field, "is not a table of the source");
                    }
                    return found;
                })
                .stream()
                .flatMap(Optional::stream)
                .distinct()
                .toList();
    }
}
