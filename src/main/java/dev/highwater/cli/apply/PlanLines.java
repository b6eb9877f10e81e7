package dev.highwater.cli.apply;

import dev.highwater.cli.apply.SourcePlan.Change;
import dev.highwater.cli.apply.SourcePlan.Step;
import dev.highwater.cli.refresh.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Plans as people read them.
 *
 * @param isDone whether they have been applied; a new definition's fields are then left out
 */
record PlanLines(boolean isDone, boolean dropsData) {

    private static final String INDENT = "    ";

    List<String> ofAll(List<SourcePlan> plans) {
        return Stream.concat(plans.stream().flatMap(plan -> of(plan).stream()), Stream.of(summary(plans)))
                .toList();
    }

    List<String> of(SourcePlan plan) {
        List<String> lines = new ArrayList<>();
        describe(plan.source(), "source " + plan.source().name(), lines);
        plan.tables().forEach(step -> describe(step, "table " + plan.source().name() + "." + step.name(), lines));
        return lines;
    }

    String summary(List<SourcePlan> plans) {
        List<Step> steps = plans.stream().flatMap(SourcePlan::steps).toList();
        if (plans.stream().noneMatch(SourcePlan::changesAnything)) {
            int tables = steps.size() - plans.size();
            return "Nothing to change in %s and %s."
                    .formatted(Figures.count(plans.size(), "source"), Figures.count(tables, "table"));
        }
        return (isDone
                        ? "%d created, %d changed, %d removed, %d unchanged."
                        : "%d to create, %d to change, %d to remove, %d unchanged.")
                .formatted(Stream.of("create", "change", "remove", "none")
                        .map(action ->
                                steps.stream().filter(step -> step.is(action)).count())
                        .toArray());
    }

    private void describe(Step step, String title, List<String> lines) {
        switch (step.action()) {
            case "none" -> {
                if (step.refreshId() != null) {
                    lines.add("  %s waits for the refresh %s".formatted(title, step.refreshId()));
                }
                return;
            }
            case "create" -> lines.add("+ " + title);
            case "remove" -> lines.add("- " + title + (dropsData ? ", with its rows" : ", whose rows stay"));
            default -> lines.add("~ " + title);
        }
        if (!isDone || !step.is("create")) {
            step.changes().forEach(change -> lines.add(INDENT + lineOf(change)));
        }
        if (!step.fieldsNeedingFullRefresh().isEmpty()) {
            lines.add(INDENT + "! needs a full refresh, for " + String.join(", ", step.fieldsNeedingFullRefresh()));
        }
        if (step.takesOver()) {
            lines.add(INDENT + "! takes over the table that a removed definition leaves, in a full refresh");
        }
    }

    private static String lineOf(Change change) {
        if (change.from() == null) {
            return change.to() == null
                    ? "~ " + change.field() + ": a new secret"
                    : "+ " + change.field() + ": " + change.to();
        }
        return change.to() == null
                ? "- " + change.field() + ": " + change.from()
                : "~ " + change.field() + ": " + change.from() + " -> " + change.to();
    }
}
