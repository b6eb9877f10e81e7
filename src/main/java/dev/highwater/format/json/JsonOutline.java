package dev.highwater.format.json;

import dev.highwater.format.FileOutline;
import dev.highwater.format.SchemaOutline;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.infer.FileSample;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.format.infer.TypeGuess;
import dev.highwater.format.infer.TypeInference;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a JSON file's first records.
 *
 * @param isLoneRecord whether the file is one plain object, as a file of settings is
 * @param carriesSchema whether its records come in Kafka Connect's wrapper, with the types of their values
 */
public record JsonOutline(UndefinedFile source, List<Field> fields, boolean isLoneRecord, boolean carriesSchema)
        implements FileOutline {

    /** Its type is the narrowest that holds its values as they are written, or the one that a schema gives it. */
    public record Field(String name, ColumnType type, boolean hasSchema, boolean hasNumbers) {}

    @Override
    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    @Override
    public FileSample sample() {
        List<Column> columns = fields.stream()
                .map(field -> Column.of(field.name(), field.type()))
                .toList();
        FileSample sample = new SchemaOutline(source, columns, Set.of(), List.of()).sample();
        for (int i = 0; i < fields.size(); i++) {
            SampledColumn column = sample.columns().get(i);
            column.takeAsWritten(storedType(fields.get(i), column));
        }
        return sample;
    }

    @Override
    public FileOutline sharingColumnsWith(FileOutline other) {
        return other instanceof JsonOutline like && like.fields.equals(fields)
                ? new JsonOutline(source, like.fields, isLoneRecord, carriesSchema)
                : this;
    }

    /**
     * Null where the values are to decide. JSON has no times and no GUIDs, so those come as strings. But it has numbers and
     * booleans, so a field of strings that spell those is meant as text.
     */
    private static @Nullable ColumnType storedType(Field field, SampledColumn column) {
        if (field.hasSchema() || field.type() != ColumnType.STRING) {
            return field.type();
        }
        TypeGuess guess = TypeInference.WITHOUT_SETTINGS.guess(column.profile());
        if (field.hasNumbers()
                && (guess.type() == ColumnType.INTEGER || guess.type() == ColumnType.DECIMAL)
                && guess.doubt() == null) {
            return guess.type();
        }
        boolean isTyped = guess.meantType().isTemporal() || guess.type() == ColumnType.GUID;
        return isTyped || column.fingerprints().allMatch(value -> value == SampledColumn.NOTHING)
                ? null
                : ColumnType.STRING;
    }
}
