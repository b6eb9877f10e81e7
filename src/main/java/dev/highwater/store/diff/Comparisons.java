package dev.highwater.store.diff;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TimeRange;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The SQL conditions on values that merging, reconciling and verifying share. */
public final class Comparisons {

    private Comparisons() {}

    /** Whether {@code winner} and {@code present} differ outside the key. */
    public static Sql valuesDiffer(TableSpec spec) {
        return Sql.text(spec.columns().stream()
                .filter(column -> !spec.primaryKey().contains(column.name()))
                .map(Comparisons::differs)
                .collect(joining(
                        " or ", "(", spec.primaryKey().size() == spec.columns().size() ? "false)" : ")")));
    }

    /** Stands for all values of a row, in the spelling that they have. */
    static Sql spelled(Target target) {
        return target.sql("sha256(record_send(row({columns})))");
    }

    /** A row that has only moved within FullData keeps the origin that it has, unless that has been lost. */
    static Sql originDiffers(Target target) {
        if (target.spec().isChangeLog()) {
            // Its initial files come one by one, and each is ranked against the very file that holds a key.
            return target.sql("(({winner.origin}) <> ({present.origin}))");
        }
        return Sql.text("""
                (winner._hw_nanos <> present._hw_nanos
                 or ((winner._hw_file > 0 or present._hw_file >= 0 or present._hw_row < 0)
                     and (winner._hw_file, winner._hw_row) <> (present._hw_file, present._hw_row)))""");
    }

    /** Spares the time partitions in which the files have no {@code present} rows. */
    static Sql inPeriodsOf(Target target, List<LedgerEntry> files) {
        return files.stream()
                .map(LedgerEntry::range)
                .filter(Objects::nonNull)
                .reduce(TimeRange::union)
                .map(range -> target.sql("{present.period} between {first} and {last}")
                        .bind("first", range.first())
                        .bind("last", range.last()))
                .orElse(Sql.text("true"));
    }

    /** Whether the {@code present} row names one of the origins, whose rows these files hold. */
    static Sql fromFiles(Target target, List<Integer> origins, List<LedgerEntry> files) {
        return origins.isEmpty()
                ? Sql.text("false")
                : Sql.of("present._hw_file = any({origins}) and {inPeriods}")
                        .bindIds("origins", origins)
                        .with("inPeriods", inPeriodsOf(target, files));
    }

    /** The conditions on the row with this alias; true if there are none. */
    public static Sql meets(TableSpec spec, String alias, List<Condition> conditions) {
        return meets(spec, alias, conditions, operand -> Sql.of("{text}").bind("text", operand));
    }

    /** For a {@code COPY}, which takes no parameters. Elsewhere they keep a looked-up key out of the statement's text. */
    public static String meetsAsText(TableSpec spec, String alias, List<Condition> conditions) {
        return meets(spec, alias, conditions, operand -> Sql.text(Sql.literal(operand)))
                .withoutParameters();
    }

    private static Sql meets(TableSpec spec, String alias, List<Condition> conditions, Function<String, Sql> spelling) {
        List<Sql> tests = new ArrayList<>(List.of(Sql.text("true")));
        conditions.forEach(condition -> tests.add(meets(spec.column(condition.column()), alias, condition, spelling)));
        return Sql.of("({tests})").with("tests", Sql.join(" and ", tests));
    }

    private static Sql meets(Column column, String alias, Condition condition, Function<String, Sql> spelling) {
        String test = switch (condition.op()) {
            case EQ -> "{value} = {operands}";
            case NE -> "{value} <> {operands}";
            case LT -> "{ordered} < {operands}";
            case LE -> "{ordered} <= {operands}";
            case GT -> "{ordered} > {operands}";
            case GE -> "{ordered} >= {operands}";
            case IN -> "{value} in ({operands})";
            case IS_NULL -> "{value} is null";
            case NOT_NULL -> "{value} is not null";
            case IS_DISTINCT_FROM -> "{value} is distinct from {operands}";
            case NOT_IN -> "{value} not in ({operands})";
            case MATCHES -> throw new IllegalArgumentException("PostgreSQL's regular expressions are not RE2's");
        };
        String value = alias + "." + Sql.quote(column.name());
        List<Sql> operands = condition.values().stream()
                .map(operand -> Sql.of("cast({text} as {type})")
                        .with("text", spelling.apply(operand))
                        .with("type", Target.typeOfOperand(column)))
                .toList();
        return Sql.of(test)
                .with("value", value)
                .with("ordered", ordered(column, alias))
                .with("operands", Sql.join(", ", operands));
    }

    /** The column of the row with this alias, in the order that conditions go by. */
    static String ordered(Column column, String alias) {
        boolean isText = column.type() == ColumnType.STRING && !column.isStoredAs(StoreAs.Scalar.TIME);
        return alias + "." + Sql.quote(column.name()) + (isText ? " collate \"C\"" : "");
    }

    /** Values that are equal but read differently, such as 1.5 and 1.50, differ too. */
    private static String differs(Column column) {
        String distinct = "%1$s is distinct from %2$s";
        String test = switch (column.type()) {
            case DECIMAL ->
                column.digits() == null ? distinct + " or (%1$s is not null and scale(%1$s) <> scale(%2$s))" : distinct;
            case DOUBLE -> distinct + " or (%1$s is not null and %1$s = 0 and float8send(%1$s) <> float8send(%2$s))";
            case JSON -> "cast(%1$s as text) is distinct from cast(%2$s as text)";
            default -> distinct;
        };
        return test.formatted("winner." + Sql.quote(column.name()), "present." + Sql.quote(column.name()));
    }
}
