package dev.highwater.format.json;

import dev.highwater.model.ColumnType;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** The kinds of values that one field has shown. For one thread. */
final class JsonKinds {

    private static final int STRING = 1;
    private static final int INTEGER = 2;
    private static final int FRACTION = 4;
    private static final int NON_FINITE = 8;
    private static final int BOOLEAN = 16;
    private static final int NESTED = 32;
    private static final int NUMBERS = INTEGER | FRACTION | NON_FINITE;

    private int seen;
    private @Nullable ColumnType bySchema;

    void add(JsonToken token) {
        seen |= switch (token) {
            case VALUE_STRING -> STRING;
            case VALUE_NUMBER_INT -> INTEGER;
            case VALUE_NUMBER_FLOAT -> FRACTION;
            case VALUE_TRUE, VALUE_FALSE -> BOOLEAN;
            case START_OBJECT, START_ARRAY -> NESTED;
            default -> 0;
        };
    }

    void addWide() {
        seen |= FRACTION;
    }

    void addNonFinite() {
        seen |= NON_FINITE;
    }

    void addDeclared(ColumnType type) {
        bySchema = bySchema == null ? type : bySchema.widenedTo(type);
    }

    void addAll(JsonKinds other) {
        seen |= other.seen;
        if (other.bySchema != null) {
            addDeclared(other.bySchema);
        }
    }

    /** Whether there is anything to tell its type by. */
    boolean isKnown() {
        return seen != 0 || bySchema != null;
    }

    boolean hasSchema() {
        return bySchema != null;
    }

    boolean hasNumbers() {
        return (seen & NUMBERS) != 0;
    }

    /** The narrowest type that holds all that was seen. */
    ColumnType type() {
        if (bySchema != null) {
            return bySchema;
        }
        if ((seen & NESTED) != 0) {
            return ColumnType.JSON;
        }
        if (seen != 0 && (seen & ~NUMBERS) == 0) {
            return seen == INTEGER
                    ? ColumnType.INTEGER
                    : (seen & NON_FINITE) == 0 ? ColumnType.DECIMAL : ColumnType.DOUBLE;
        }
        return seen == BOOLEAN ? ColumnType.BOOLEAN : ColumnType.STRING;
    }

    /** For a column that nobody checks. JSON has one kind of number, so the next may well have a fraction. */
    ColumnType lastingType() {
        return bySchema == null && seen == INTEGER ? ColumnType.DECIMAL : type();
    }
}
