package dev.highwater.input.producers;

import dev.highwater.definition.CsvDefinition;
import dev.highwater.format.CsvHints;
import dev.highwater.format.StoredBytes;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.infer.TypeGuess;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.model.ColumnType;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/** What {@code _metadata.json} says of a table of Fabric open mirroring. Its manual spells the names in either case. */
record FabricMetadata(
        @Nullable List<String> keyColumns,
        @Nullable String fileDetectionStrategy,
        @Nullable String fileFormat,
        @Nullable Schema schemaDefinition,
        @Nullable Dialect fileFormatTypeProperties) {

    static final String NAME = "_metadata.json";
    static final FabricMetadata NONE = new FabricMetadata(null, null, null, null, null);

    private static final int MAX_BYTES = 1 << 20;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
            .build();

    record Schema(@Nullable List<@Nullable Field> columns) {}

    record Field(@Nullable String name, @Nullable String dataType) {}

    record Dialect(
            @Nullable String columnSeparator,
            @Nullable String quoteCharacter,
            @Nullable String escapeCharacter,
            @Nullable String nullValue,
            @Nullable String encoding) {}

    static FabricMetadata read(UndefinedFile source) {
        String path = source.file().path();
        if (source.file().size() > MAX_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.inFile(path, "it is over 1 MiB, which no description of a table needs");
        }
        try (StoredBytes bytes = new StoredBytes(source.request(CsvDialect.DEFAULT, List.of()))) {
            return Objects.requireNonNullElse(JSON.readValue(bytes, FabricMetadata.class), NONE);
        } catch (JacksonException e) {
            throw ErrorCode.BAD_FILE.inFile(
                    path, "it is not the JSON that open mirroring defines: " + e.getOriginalMessage());
        }
    }

    List<String> key() {
        return keyColumns == null
                ? List.of()
                : keyColumns.stream().filter(Objects::nonNull).toList();
    }

    boolean ordersByTime() {
        return "LastUpdateTimeFileDetection".equalsIgnoreCase(fileDetectionStrategy);
    }

    boolean isDelimited() {
        return fileFormatTypeProperties != null || "DelimitedText".equalsIgnoreCase(fileFormat);
    }

    CsvHints hints() {
        String separator = dialect().columnSeparator();
        return new CsvHints(separator == null || separator.length() != 1 ? null : separator.charAt(0), true, 0);
    }

    List<String> nullValues() {
        return Stream.ofNullable(dialect().nullValue())
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** What it states takes the place of what the sample suggests. */
    Content applyTo(Content guessed) {
        CsvDefinition csv = guessed.csv();
        if (csv == null) {
            return guessed;
        }
        Dialect stated = dialect();
        String escape = stated.escapeCharacter() == null ? csv.escape() : stated.escapeCharacter();
        return new Content(
                guessed.columns().stream().map(this::typed).toList(),
                new CsvDefinition(
                        stated.columnSeparator() == null ? csv.delimiter() : stated.columnSeparator(),
                        true,
                        stated.quoteCharacter() == null ? csv.quote() : stated.quoteCharacter(),
                        "".equals(escape) ? null : escape,
                        stated.escapeCharacter() == null ? csv.backslashEscapes() : null,
                        stated.encoding() == null ? csv.encoding() : stated.encoding(),
                        csv.skipRows(),
                        csv.nullValues(),
                        csv.decimalSeparator()));
    }

    private ProposedColumn typed(ProposedColumn column) {
        return Stream.ofNullable(schemaDefinition == null ? null : schemaDefinition.columns())
                .flatMap(List::stream)
                .filter(field -> field != null && Objects.equals(field.name(), column.sourceName()))
                .flatMap(field ->
                        typeOf(String.valueOf(Objects.requireNonNull(field).dataType())).stream())
                .findFirst()
                .filter(type ->
                        !type.isTemporal() || !column.guess().meantType().isTemporal())
                .map(type -> column.with(TypeGuess.sure(type)))
                .orElse(column);
    }

    private static Optional<ColumnType> typeOf(String dataType) {
        return Optional.ofNullable(
                switch (dataType.toLowerCase(Locale.ROOT)) {
                    case "int16", "int32", "int64" -> ColumnType.INTEGER;
                    case "double", "single" -> ColumnType.DOUBLE;
                    case "boolean" -> ColumnType.BOOLEAN;
                    case "datetime" -> ColumnType.DATETIME;
                    case "idate" -> ColumnType.DATE;
                    case "string", "itime" -> ColumnType.STRING;
                    default -> null;
                });
    }

    private Dialect dialect() {
        return Objects.requireNonNullElse(fileFormatTypeProperties, new Dialect(null, null, null, null, null));
    }
}
