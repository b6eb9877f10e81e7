package dev.highwater.store.sql;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.OrderKey;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table in PostgreSQL, and the SQL names of its parts.
 *
 * <p>Beside its declared columns, each row holds the change that decided it: {@code _hw_file} (its ledger id),
 * {@code _hw_row} (its line in that file) and {@code _hw_nanos} (what {@code timestamptz} drops of its timestamp).
 * A change log adds {@code _hw_order}, its {@link OrderKey}. This is stored format, and so is the table of remembered deletes, which holds the same for absent keys.
 *
 * @param id of the table's control row
 * @param markId the id in its marks, which is that of a deleted definition until a takeover commits
 * @param tableName its name in the schema, as users know it
 * @param relation the same, except while it is being built
 */
public record Target(
        long id, long markId, String source, String schema, String tableName, String relation, TableSpec spec) {

    public static final String DATA_SCHEMA = "highwater_data";

    /** Stands for the id of a table that has not been saved. */
    public static final long UNSAVED = 0;

    private static final List<String> ORIGIN = List.of("_hw_row", "_hw_file", "_hw_nanos");

    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

    /** Where its definition has it. */
    public Target(long id, String source, TableSpec spec) {
        this(
                id,
                id,
                source,
                spec.target().schemaIn(source),
                spec.target().table(),
                spec.target().table(),
                spec);
    }

    /** In the same place, whichever target the other definition has. */
    public Target with(TableSpec other) {
        return new Target(id, markId, source, schema, tableName, relation, other);
    }

    public Target movedTo(TargetName other) {
        return beside(other.schemaIn(source), other.table());
    }

    /** Another table that belongs to this one. */
    public Target beside(String otherSchema, String name) {
        return new Target(id, markId, source, otherSchema, name, name, spec);
    }

    /** A relation that takes this table's part for a while. */
    public Target standIn(String otherSchema, String otherRelation) {
        return new Target(id, markId, source, otherSchema, tableName, otherRelation, spec);
    }

    public Target markedAs(long formerId) {
        return new Target(id, formerId, source, schema, tableName, relation, spec);
    }

    /** Whether the two have the same name in the same schema. */
    public boolean liesWith(Target other) {
        return schema.equals(other.schema) && tableName.equals(other.tableName);
    }

    /** As users call it. */
    public String displayName() {
        return displayName(schema, tableName);
    }

    public static String displayName(String schema, String table) {
        return Stream.of(schema, table)
                .map(name -> PLAIN_NAME.matcher(name).matches() ? name : Sql.quote(name))
                .collect(joining("."));
    }

    public String name() {
        return Sql.quote(schema) + "." + Sql.quote(relation);
    }

    /** Its {@code table} is that of the remembered deletes. */
    public Target rememberedDeletes() {
        return beside(DATA_SCHEMA, "deletes_" + id);
    }

    public String deletes() {
        return DATA_SCHEMA + ".deletes_" + id;
    }

    /** The changes that a history keeps beside its versions. */
    public Target hiddenChanges() {
        return beside(DATA_SCHEMA, "history_" + id);
    }

    /**
     * A statement about this table. It knows the holes {@code table}, {@code deletes}, {@code hidden}, {@code id}, the name of each
     * {@link Op} and, each also after an alias as in {@code present.key}: {@code columns}, {@code origin}, {@code key},
     * {@code lastUpdated}, {@code orderKey} and {@code period}, the partition column. The last three may be null.
     */
    public Sql sql(String template) {
        return Sql.of(template, hole -> {
            String alias = hole.substring(0, hole.indexOf('.') + 1);
            return switch (hole.substring(alias.length())) {
                case "table" -> name();
                case "deletes" -> deletes();
                case "hidden" -> hiddenChanges().name();
                case "id" -> Long.toString(id);
                case "columns" ->
                    list(alias, spec.columns().stream().map(Column::name).toList());
                case "origin" -> list(alias, ORIGIN) + (spec.isChangeLog() ? ", " + alias + "_hw_order" : "");
                case "orderKey" -> spec.isChangeLog() ? alias + "_hw_order" : "cast(null as bytea)";
                case "key" -> list(alias, spec.primaryKey());
                case "lastUpdated" ->
                    spec.lastUpdated() == null ? "cast(null as timestamptz)" : alias + Sql.quote(spec.lastUpdated());
                case "period" ->
                    spec.partitionColumn() == null
                            ? "cast(null as timestamptz)"
                            : alias + Sql.quote(spec.partitionColumn());
                default -> Op.named(hole).literal();
            };
        });
    }

    /** Its {@code lastUpdated} as a {@code timestamptz}, also for a session that is not in UTC. */
    public Sql lastUpdatedInstant() {
        String name = spec.lastUpdated();
        boolean hasNoZone = name != null && spec.column(name).isStoredAs(StoreAs.Scalar.TIMESTAMP);
        return sql(hasNoZone ? "({lastUpdated} at time zone 'UTC')" : "{lastUpdated}");
    }

    public String originDefinitions() {
        return "_hw_row bigint not null, _hw_file integer not null, _hw_nanos smallint not null"
                + (spec.isChangeLog() ? ", _hw_order bytea not null" : "");
    }

    public static String definitions(List<Column> columns) {
        return columns.stream()
                .map(column -> Sql.quote(column.name()) + " " + type(column))
                .collect(joining(", "));
    }

    /** As PostgreSQL's catalog spells it. */
    public static String type(Column column) {
        StoreAs storeAs = column.storeAs();
        if (storeAs != null) {
            return scalarType(storeAs) + (storeAs.array() ? "[]" : "");
        }
        Column.Digits digits = column.digits();
        return type(column.type()) + (digits == null ? "" : "(" + digits.precision() + "," + digits.scale() + ")");
    }

    public static String type(ColumnType type) {
        return switch (type) {
            case STRING -> "text";
            case INTEGER -> "bigint";
            case DECIMAL -> "numeric";
            case DOUBLE -> "double precision";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case DATETIME -> "timestamp with time zone";
            case GUID -> "uuid";
            case JSON -> "jsonb";
            case BINARY -> "bytea";
        };
    }

    /** What an operand is cast to: a type that compares as the column's does, and in which no operand fails or is cut. */
    public static String typeOfOperand(Column column) {
        return column.isStoredAs(StoreAs.Scalar.TIME) || column.isStoredAs(StoreAs.Scalar.TIMESTAMP)
                ? type(column)
                : type(column.type());
    }

    private static String scalarType(StoreAs storeAs) {
        return switch (storeAs.scalar()) {
            case SMALLINT -> "smallint";
            case INTEGER -> "integer";
            case REAL -> "real";
            case VARCHAR -> "character varying(" + storeAs.length() + ")";
            case TIME -> "time without time zone";
            case TIMESTAMP -> "timestamp without time zone";
            default -> type(storeAs.scalar().type());
        };
    }

    private static String list(String alias, List<String> columns) {
        return columns.stream().map(column -> alias + Sql.quote(column)).collect(joining(", "));
    }
}
