package dev.highwater.input.cdm;

import dev.highwater.model.ColumnType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A field of an entity's files.
 *
 * @param declaredType as the model spells it
 */
public record Attribute(String name, String declaredType) {

    /** The place of the one that has this name, or else has it in another letter case, as readers match them; or -1. */
    public static int indexOf(String name, List<Attribute> attributes) {
        return Stream.<Predicate<String>>of(name::equals, name::equalsIgnoreCase)
                .flatMapToInt(isNamed -> IntStream.range(0, attributes.size())
                        .filter(field -> isNamed.test(attributes.get(field).name())))
                .findFirst()
                .orElse(-1);
    }

    /** Whether its type is one that the standard defines. If not, it is read as a string. */
    public boolean hasKnownType() {
        return knownType().isPresent();
    }

    public ColumnType type() {
        return knownType().orElse(ColumnType.STRING);
    }

    /** The data types of model.json, and the data formats and simple data types of manifests. */
    private Optional<ColumnType> knownType() {
        return Optional.ofNullable(
                switch (declaredType.toLowerCase(Locale.ROOT)) {
                    case "string", "char", "time", "unclassified", "name", "email", "phone", "url" -> ColumnType.STRING;
                    case "byte", "int16", "int32", "int64", "smallinteger", "integer", "biginteger" ->
                        ColumnType.INTEGER;
                    case "decimal", "currency", "basecurrency" -> ColumnType.DECIMAL;
                    case "float", "double" -> ColumnType.DOUBLE;
                    case "boolean" -> ColumnType.BOOLEAN;
                    case "date" -> ColumnType.DATE;
                    case "datetime", "datetimeoffset" -> ColumnType.DATETIME;
                    case "guid", "entityid" -> ColumnType.GUID;
                    case "json" -> ColumnType.JSON;
                    case "binary" -> ColumnType.BINARY;
                    default -> null;
                });
    }
}
