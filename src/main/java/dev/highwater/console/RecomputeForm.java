package dev.highwater.console;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.definition.ConditionDefinition;
import dev.highwater.definition.Fields;
import dev.highwater.model.Condition;
import dev.highwater.model.Guard;
import dev.highwater.refresh.Mode;
import dev.highwater.refresh.Refresh;
import dev.highwater.refresh.RefreshRequest;
import dev.highwater.refresh.ScopeDefinition;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** A recompute as it was typed. Its inputs are named as the API names the fields. */
record RecomputeForm(String from, String to, List<Line> where, List<Guard> allow, boolean dryRun) {

    static final RecomputeForm EMPTY = new RecomputeForm("", "", List.of(), List.of(), false);

    private static final int MAX_CONDITIONS = 5;

    /** One condition. The operands of {@code in} and {@code notIn} have commas between them. */
    record Line(String column, Condition.@Nullable Op op, String value) {

        private static final Line BLANK = new Line("", Condition.Op.EQ, "");

        ConditionDefinition definition() {
            JsonNodeFactory json = JsonNodeFactory.instance;
            JsonNode operand = op != null && op.takesList()
                    ? json.arrayNode()
                            .addAll(Stream.of(value.split(","))
                                    .map(String::strip)
                                    .map(json::stringNode)
                                    .toList())
                    : json.stringNode(value);
            return new ConditionDefinition(column.isEmpty() ? null : column, op, value.isEmpty() ? null : operand);
        }
    }

    /** A value without a column is kept, to be refused: dropping it would widen the scope. */
    static RecomputeForm of(MultiValueMap<String, String> form) {
        List<Line> lines = IntStream.range(0, MAX_CONDITIONS)
                .mapToObj(i -> "scope.where[" + i + "].")
                .map(line -> new Line(
                        text(form, line + "column"),
                        named(Condition.Op.values(), List.of(text(form, line + "op")))
                                .findFirst()
                                .orElse(null),
                        text(form, line + "value")))
                .filter(line -> !line.column().isEmpty() || !line.value().isEmpty())
                .toList();
        return new RecomputeForm(
                text(form, "scope.from").strip(),
                text(form, "scope.to").strip(),
                lines,
                named(Guard.values(), form.getOrDefault("allow", List.of())).toList(),
                form.containsKey("dryRun"));
    }

    /** An earlier recompute, unless the form cannot say exactly the same. */
    static Optional<RecomputeForm> repeating(Refresh earlier) {
        ScopeDefinition scope = earlier.scope();
        if (scope == null) {
            return Optional.empty();
        }
        List<ConditionDefinition> conditions = Fields.elements(scope.where());
        List<Line> lines = conditions.stream()
                .map(each ->
                        new Line(requireNonNullElse(each.column(), ""), each.op(), String.join(", ", operands(each))))
                .toList();
        boolean exact = lines.size() <= MAX_CONDITIONS
                && IntStream.range(0, lines.size())
                        .allMatch(i -> operands(lines.get(i).definition()).equals(operands(conditions.get(i))));
        return Optional.of(new RecomputeForm(
                        requireNonNullElse(scope.from(), ""),
                        requireNonNullElse(scope.to(), ""),
                        lines,
                        earlier.stillLifted(),
                        false))
                .filter(form -> exact);
    }

    /** The conditions, and blank lines for more. */
    public List<Line> lines() {
        return Stream.concat(where.stream(), Stream.generate(() -> Line.BLANK))
                .limit(MAX_CONDITIONS)
                .toList();
    }

    public List<Condition.Op> ops() {
        return Stream.of(Condition.Op.values())
                .filter(op -> op != Condition.Op.MATCHES)
                .toList();
    }

    public boolean isUnscoped() {
        return from.isEmpty() && to.isEmpty() && where.isEmpty();
    }

    public List<Guard> guards() {
        return Guard.ON_FILES;
    }

    RefreshRequest request(String table) {
        ScopeDefinition scope = new ScopeDefinition(
                from.isEmpty() ? null : from,
                to.isEmpty() ? null : to,
                where.isEmpty() ? null : where.stream().map(Line::definition).toList());
        return new RefreshRequest(
                Mode.RECOMPUTE, List.of(table), null, allow.isEmpty() ? null : allow, scope, dryRun ? true : null);
    }

    private static List<String> operands(ConditionDefinition condition) {
        return Stream.ofNullable(condition.value())
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .map(JsonNode::asString)
                .toList();
    }

    private static String text(MultiValueMap<String, String> form, String name) {
        return requireNonNullElse(form.getFirst(name), "");
    }

    private static <E extends Enum<E>> Stream<E> named(E[] constants, List<String> names) {
        return Stream.of(constants).filter(constant -> names.contains(constant.name()));
    }
}
