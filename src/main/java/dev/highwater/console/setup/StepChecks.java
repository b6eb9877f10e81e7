package dev.highwater.console.setup;

import dev.highwater.access.Caller;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.Source;
import dev.highwater.catalog.Sources;
import dev.highwater.console.FormErrors;
import dev.highwater.definition.IcebergCatalogDefinition;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations.Violation;
import dev.highwater.store.sql.Target;
import dev.highwater.web.Submitted;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds what saving would refuse, and the step to which it belongs. */
@Component
record StepChecks(Catalog catalog, Sources sources, DraftLake lake, TakenNames takenNames, Limits limits) {

    /** @param address of the page at which it can be mended */
    record Fault(String address, FormErrors errors) {}

    Optional<Fault> firstBefore(Step end, SourceDraft draft, Caller caller) {
        for (Step step : draft.purpose().steps()) {
            Optional<Fault> fault = step.isBefore(end) ? of(step, draft, caller) : Optional.empty();
            if (fault.isPresent()) {
                return fault;
            }
        }
        return Optional.empty();
    }

    Optional<FormErrors> ofSource(Step step, SourceDraft draft, Caller caller) {
        return FormErrors.from(() -> checkSource(draft, caller)).flatMap(errors -> {
            List<Violation> own = errors.renamed(draft.form()::inputOf).violations().stream()
                    .filter(fault -> stepOf(fault) == step)
                    .toList();
            boolean here = errors.violations().isEmpty() ? step == Step.STORAGE : !own.isEmpty();
            return here ? Optional.of(new FormErrors(errors.message(), own)) : Optional.empty();
        });
    }

    /** By the id of each selected table that has any. */
    Map<Integer, FormErrors> ofTables(SourceDraft draft, Caller caller) {
        Set<String> taken =
                lake.definedTables(draft).stream().map(LakeTable::name).collect(Collectors.toCollection(HashSet::new));
        TakenNames.Lookup inDatabase = takenNames.seenBy(caller);
        Map<Integer, FormErrors> errors = new HashMap<>();
        for (Candidate table : draft.tables().selected()) {
            Submitted<TableDefinition> body = table.form().definition().as(TableDefinition.class);
            if (!taken.add(table.form().name())) {
                body.violations().add("name", "is taken by another table");
            }
            TableSpec spec = body.value().validate(limits, body.violations());
            inDatabase.check(targetOf(draft, spec), table.form().takesOver(), body.violations());
            IcebergCatalogDefinition.requireFor(
                    spec.input(), draft.form().catalog().isSet(), body.violations());
            FormErrors.from(body.violations()::throwIfAny)
                    .ifPresent(found -> errors.put(table.id(), found.renamed(table.form()::inputOf)));
        }
        return errors;
    }

    /** Whether it could take over a table that a deleted definition has left behind. */
    boolean meetsLeftTable(SourceDraft draft, Candidate table, Caller caller) {
        Submitted<TableDefinition> body = table.form().definition().as(TableDefinition.class);
        TableSpec spec = body.value().validate(limits, body.violations());
        return takenNames.seenBy(caller).isLeftBehind(targetOf(draft, spec), body.violations());
    }

    private static Target targetOf(SourceDraft draft, TableSpec spec) {
        return new Target(Target.UNSAVED, draft.form().name(), spec);
    }

    private Optional<Fault> of(Step step, SourceDraft draft, Caller caller) {
        return switch (step) {
            case STORAGE, SCHEDULE ->
                ofSource(step, draft, caller).map(errors -> new Fault(draft.address(step), errors));
            case TABLES ->
                draft.purpose() == Purpose.ADD_TABLES
                                && draft.tables().selected().isEmpty()
                        ? Optional.of(
                                new Fault(draft.address(step), new FormErrors("Select at least one table.", List.of())))
                        : Optional.empty();
            case COLUMNS -> {
                Map<Integer, FormErrors> errors = ofTables(draft, caller);
                yield draft.tables().selected().stream()
                        .flatMap(table -> Stream.ofNullable(errors.get(table.id()))
                                .map(found -> new Fault(draft.address(table), found)))
                        .findFirst();
            }
            case BROWSE ->
                draft.hasMoved()
                        ? Optional.of(new Fault(
                                draft.address(step),
                                new FormErrors(
                                        "The folder has changed since its tables were found. Find them again.",
                                        List.of())))
                        : Optional.empty();
            case SAVE -> Optional.empty();
        };
    }

    private void checkSource(SourceDraft draft, Caller caller) {
        Submitted<SourceDefinition> body = draft.form().toSend().as(SourceDefinition.class);
        Source present = lake.present(draft);
        if (draft.form().name().isEmpty()) {
            body.violations().add("name", "is required");
        } else if (present == null
                && catalog.sources().stream()
                        .anyMatch(other -> other.name().equals(draft.form().name()))) {
            body.violations().add("name", "is taken by another source");
        }
        sources.check(body, present, caller);
    }

    /** A field that no step shows is reported on saving. */
    private static Step stepOf(Violation fault) {
        return switch (fault.field().replaceFirst("[.\\[].*", "")) {
            case "name", "storage", "icebergCatalog" -> Step.STORAGE;
            case "schedule", "partitionedCompute", "webhooks" -> Step.SCHEDULE;
            default -> Step.SAVE;
        };
    }
}
