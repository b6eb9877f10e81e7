package dev.highwater.format.parquet;

import dev.highwater.format.LogicalField;
import dev.highwater.format.NestedFields;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.avro.AvroSourceSchema;
import dev.highwater.format.typed.FixedValue;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Limits;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a Parquet file offers to a table: a column, a field within one, or the whole row. */
sealed interface ParquetOffer extends NestedFields.Node<ParquetOffer> {

    /** The type that holds its values without loss. */
    ColumnType type();

    default boolean isReadable() {
        return true;
    }

    record Named(String name, ParquetOffer offer) {}

    /**
     * A column of the file, or a field within it.
     *
     * @param shown what the schema of its table format says of the column, if there is one
     * @param source its place in the Avro schema from which the file was written
     */
    record Stored(
            ColumnType type,
            ParquetColumn column,
            ParquetLayout layout,
            @Nullable LogicalField shown,
            AvroSourceSchema source)
            implements ParquetOffer {

        static Stored of(
                ParquetColumn column, ParquetLayout layout, @Nullable LogicalField shown, AvroSourceSchema source) {
            return new Stored(ParquetConnect.naturalType(layout, source), column, layout, shown, source);
        }

        @Override
        public boolean isReadable() {
            return layout.unreadable().isEmpty();
        }

        @Override
        public List<String> names() {
            return layout.names();
        }

        @Override
        public Optional<ParquetOffer> step(String step) {
            return layout.step(step)
                    .map(field -> field.shape() instanceof ParquetShape.Absent
                            ? new Constant(ColumnType.STRING, null)
                            : of(column, field, shown, source.step(step)));
        }
    }

    /** A column with this text, or null, in every row. */
    record Constant(ColumnType type, @Nullable String text) implements ParquetOffer {

        @Override
        public List<String> names() {
            return List.of();
        }

        @Override
        public Optional<ParquetOffer> step(String step) {
            return text == null ? Optional.of(this) : Optional.empty();
        }
    }

    /** A column that the file lacks, with the value that its table gives it. */
    record Fixed(ColumnType type, FixedValue value) implements ParquetOffer {

        @Override
        public List<String> names() {
            return List.of();
        }

        @Override
        public Optional<ParquetOffer> step(String step) {
            return Optional.empty();
        }
    }

    /** The top-level columns, of which several may have one name. */
    record Root(List<Named> columns) implements ParquetOffer {

        static Root of(ParquetFooter footer, Limits limits) {
            AvroSourceSchema source = AvroSourceSchema.parse(footer.avroSchema(), limits);
            return new Root(footer.columns().stream()
                    .map(column -> new Named(
                            column.name(),
                            Stored.of(column, ParquetLayout.of(column), null, source.step(column.name()))))
                    .toList());
        }

        @Override
        public ColumnType type() {
            return ColumnType.JSON;
        }

        @Override
        public List<String> names() {
            return columns.stream().map(Named::name).toList();
        }

        @Override
        public Optional<ParquetOffer> step(String step) {
            return columns.stream()
                    .filter(column -> column.name().equals(step))
                    .map(Named::offer)
                    .findFirst();
        }

        /** Its columns, and then the nested fields that the table asks for. */
        List<Named> offeredTo(ReadRequest request) {
            return Stream.concat(columns.stream(), named(NestedFields.<ParquetOffer>offered(request, this)))
                    .toList();
        }

        List<Named> within(UndefinedFile source) {
            return source.pointer().isEmpty()
                    ? columns
                    : named(NestedFields.<ParquetOffer>within(this, source.pointer(), source.file(), source.limits()))
                            .toList();
        }

        private static Stream<Named> named(Map<String, ParquetOffer> fields) {
            return fields.entrySet().stream().map(field -> new Named(field.getKey(), field.getValue()));
        }
    }
}
