package dev.highwater.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;

/**
 * Writes Avro files for tests, with Avro's own writer. A schema may have single quotes. A value is as Avro stores it: a
 * record or an array is a {@link List}, a map is a {@link Map}, and a union takes the first branch that fits.
 */
public final class AvroFiles {

    private AvroFiles() {}

    /** The schema of a record, from the name and the type of each field in turn. */
    public static String record(String name, String... fields) {
        return IntStream.range(0, fields.length / 2)
                .mapToObj(i -> "{'name': '%s', 'type': %s}".formatted(fields[2 * i], fields[2 * i + 1]))
                .collect(joining(", ", "{'type': 'record', 'name': '" + name + "', 'fields': [", "]}"));
    }

    /** Replaces the file, and makes its folders. */
    public static Path write(Path file, String schema, Object... values) {
        return write(file, schema, writer -> {}, Arrays.asList(values));
    }

    public static Consumer<DataFileWriter<Object>> codec(String name) {
        return writer -> writer.setCodec(CodecFactory.fromString(name));
    }

    /** The options choose the codec and the size of blocks. */
    public static Path write(Path file, String schema, Consumer<DataFileWriter<Object>> options, Iterable<?> values) {
        Schema type = new Schema.Parser(NameValidator.NO_VALIDATION).parse(schema.replace('\'', '"'));
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(type))) {
            Files.createDirectories(file.toAbsolutePath().getParent());
            options.accept(writer);
            writer.create(type, file.toFile());
            for (Object value : values) {
                writer.append(datum(type, value));
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Object datum(Schema type, Object value) {
        return switch (type.getType()) {
            case UNION ->
                datum(
                        type.getTypes().stream()
                                .filter(branch -> fits(branch, value))
                                .findFirst()
                                .orElseThrow(),
                        value);
            case RECORD -> {
                GenericData.Record record = new GenericData.Record(type);
                type.getFields()
                        .forEach(field ->
                                record.put(field.pos(), datum(field.schema(), ((List<?>) value).get(field.pos()))));
                yield record;
            }
            case ARRAY ->
                ((List<?>) value)
                        .stream()
                                .map(item -> datum(type.getElementType(), item))
                                .toList();
            case MAP -> {
                Map<Object, Object> entries = new TreeMap<>();
                ((Map<?, ?>) value).forEach((key, entry) -> entries.put(key, datum(type.getValueType(), entry)));
                yield entries;
            }
            case ENUM -> new GenericData.EnumSymbol(type, value);
            case FIXED -> new GenericData.Fixed(type, (byte[]) value);
            case BYTES -> ByteBuffer.wrap((byte[]) value);
            case INT -> ((Number) value).intValue();
            case LONG -> ((Number) value).longValue();
            default -> value;
        };
    }

    private static boolean fits(Schema type, Object value) {
        return switch (type.getType()) {
            case NULL -> value == null;
            case RECORD ->
                value instanceof List<?> fields
                        && fields.size() == type.getFields().size();
            case ARRAY -> value instanceof List;
            case MAP -> value instanceof Map;
            case STRING, ENUM -> value instanceof String;
            case BYTES, FIXED -> value instanceof byte[];
            case INT, LONG -> value instanceof Integer || value instanceof Long;
            case FLOAT, DOUBLE -> value instanceof Float || value instanceof Double;
            case BOOLEAN -> value instanceof Boolean;
            case UNION -> false;
        };
    }
}
