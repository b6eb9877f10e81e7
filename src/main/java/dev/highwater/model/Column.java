package dev.highwater.model;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column with its defaults filled in.
 *
 * @param digits the fixed size of a decimal; without it a decimal is kept as written
 * @param optional whether a file may lack it
 * @param defaultText stands in for a null, and is parsed like a value from a file
 * @param storeAs null for the usual PostgreSQL type of its own type
 */
public record Column(
        String name,
        ColumnType type,
        ColumnSource source,
        @Nullable Digits digits,
        @Nullable String datePattern,
        @Nullable BinaryEncoding binaryEncoding,
        boolean optional,
        @Nullable String defaultText,
        List<Transform> transforms,
        @Nullable StoreAs storeAs) {

    /** No declared column has such a name. */
    public static final String OWN_PREFIX = "_hw_";

    public record Digits(int precision, int scale) {

        /** The most that PostgreSQL lets a numeric declare. */
        public static final int MAX_PRECISION = 1000;
    }

    public static Column of(String name, ColumnType type) {
        return new Column(name, type, new ColumnSource.Field(name), null, null, null, false, null, List.of(), null);
    }

    /** A column that was found in a file and not declared. */
    public static Column found(String name, ColumnType type, String sourceName) {
        return new Column(
                name, type, new ColumnSource.Field(sourceName), null, null, null, true, null, List.of(), null);
    }

    public Column asOptional() {
        return new Column(
                name, type, source, digits, datePattern, binaryEncoding, true, defaultText, transforms, storeAs);
    }

    public Column withSourceName(String field) {
        ColumnSource other = new ColumnSource.Field(field);
        return new Column(
                name, type, other, digits, datePattern, binaryEncoding, optional, defaultText, transforms, storeAs);
    }

    public Column withStoreAs(@Nullable StoreAs other) {
        return new Column(
                name, type, source, digits, datePattern, binaryEncoding, optional, defaultText, transforms, other);
    }

    /** What each element of an array is read and stored as. Bytes are Base64 within JSON. */
    public Column element() {
        StoreAs array = requireNonNull(storeAs);
        ColumnType held = array.scalar().type();
        BinaryEncoding encoding = held == ColumnType.BINARY ? BinaryEncoding.BASE64 : null;
        StoreAs one = new StoreAs(array.scalar(), array.length(), false);
        return new Column(
                name, held, source, null, null, encoding, true, null, List.of(), one.holds(held) ? one : null);
    }

    /** A column that reads values as this one does, from another place. */
    public Column elsewhere(String otherName, ColumnSource otherSource) {
        return new Column(
                otherName,
                type,
                otherSource,
                digits,
                datePattern,
                binaryEncoding,
                optional,
                defaultText,
                transforms,
                storeAs);
    }

    /** Whether no definition declares it: a change log's reader adds such columns for the operation and the order. */
    public boolean isOwn() {
        return name.startsWith(OWN_PREFIX);
    }

    /** Those that change a value which could be read without them. */
    public List<Transform> alteringTransforms() {
        return transforms.stream()
                .filter(transform -> transform != Transform.STRIP_NUL)
                .toList();
    }

    /** As messages name it. */
    public String label() {
        return isOwn() ? sourceName() : name;
    }

    public boolean isHashed() {
        return transforms.contains(Transform.HASH);
    }

    public boolean isComputed() {
        return source instanceof ColumnSource.Expression;
    }

    public boolean isArray() {
        return storeAs != null && storeAs.array();
    }

    /** False for an array of them. */
    public boolean isStoredAs(StoreAs.Scalar scalar) {
        return storeAs != null && !storeAs.array() && storeAs.scalar() == scalar;
    }

    /** The zone of its date-times that are written without one. No zone shifts a {@code timestamp}, which a row holds as if in UTC. */
    public ZoneId zone(ZoneId ofTable) {
        return storeAs != null && storeAs.scalar() == StoreAs.Scalar.TIMESTAMP ? ZoneOffset.UTC : ofTable.normalized();
    }

    public boolean isInFiles() {
        return source.field().isPresent();
    }

    /** Its name in files; for a column that they do not hold, its own. */
    public String sourceName() {
        return source.field().orElse(name);
    }
}
