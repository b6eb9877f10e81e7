package dev.highwater.format;

import dev.highwater.format.infer.FileSample;
import dev.highwater.model.Column;
import java.util.List;
import java.util.Set;

/**
 * The outline of a file that carries its own schema.
 *
 * @param columns in the file's order, each with the type that holds it without loss, and the {@code storeAs} that the schema suggests
 * @param onlyNulls the names of those that the file shows to be null in every row. They fit any type, and theirs may be a writer's guess
 * @param unreadable the names of further columns, whose types cannot be read
 */
public record SchemaOutline(UndefinedFile source, List<Column> columns, Set<String> onlyNulls, List<String> unreadable)
        implements FileOutline {

    @Override
    public List<String> unreadable() {
        return unreadable;
    }

    @Override
    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    @Override
    public FileOutline sharingColumnsWith(FileOutline other) {
        return other instanceof SchemaOutline like && like.columns.equals(columns)
                ? new SchemaOutline(
                        source, like.columns, like.onlyNulls.equals(onlyNulls) ? like.onlyNulls : onlyNulls, unreadable)
                : this;
    }

    @Override
    public FileSample sample() {
        return RowSampler.sample(source, columns, onlyNulls);
    }
}
