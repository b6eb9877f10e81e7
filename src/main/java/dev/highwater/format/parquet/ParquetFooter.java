package dev.highwater.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.WriterCalendar;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import shaded.parquet.org.apache.thrift.TException;

/**
 * What a Parquet file says about itself.
 *
 * @param avroSchema from which the file was written, or empty
 */
record ParquetFooter(
        MessageType schema, List<Group> groups, WriterCalendar calendar, BitSet leavesWithValues, String avroSchema) {

    /** A row group that has rows, and where in the file it is described. */
    record Group(long start, int length, long rows) {

        RowGroup describe(ParquetBytes file, ParquetPageBudget budget) {
            try {
                InputStream input = ParquetChunkStream.open(file, start, length, ParquetBytes.MAX_READ_BYTES, budget);
                RowGroup group = new ParquetThrift(input, budget).read(new RowGroup());
                ParquetDamage.check(group.getNum_rows() == rows, "its footer has changed");
                return group;
            } catch (TException | RuntimeException e) {
                throw undecodable(file, e);
            }
        }
    }

    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TRAILER_BYTES = Integer.BYTES + MAGIC.length();

    private static final int MAX_FOOTER_BYTES = 32 << 20;

    /** A schema stays in memory while its file is open. A field counts with its whole path, which each leaf keeps. */
    private static final int MAX_SCHEMA_BYTES = 32 << 20;

    private static final int FIELD_BYTES = 256;

    /** A list or a map is one level of JSON, and two of the schema. */
    private static final int SCHEMA_LEVELS_PER_JSON_LEVEL = 2;

    private static final ParquetMetadataConverter CONVERTER = new ParquetMetadataConverter();

    /** A file of zero bytes has no columns and no rows. */
    static ParquetFooter read(ParquetBytes file, Limits limits) {
        if (file.size() == 0) {
            return new ParquetFooter(new MessageType("empty"), List.of(), WriterCalendar.STANDARD, new BitSet(), "");
        }
        file.keepTail();
        int length = footerLength(file);
        try (ParquetPageBudget budget =
                new ParquetPageBudget(file, ReadingMemory.limitOfReader(limits), ReadingMemory.HEAP.claim())) {
            ParquetMetadata metadata = new ParquetMetadata(file, file.size() - TRAILER_BYTES - length, length, budget);
            checkSchemaSize(file, metadata.bare().getSchema(), limits);
            MessageType schema = schema(metadata.bare());
            int leaves = ParquetColumn.allOf(schema).stream()
                    .mapToInt(ParquetColumn::leafCount)
                    .sum();
            return new ParquetFooter(
                    schema,
                    metadata.groups(leaves),
                    calendar(metadata.bare()),
                    metadata.leavesWithValues(),
                    note(metadata.bare(), "parquet.avro.schema").orElse(""));
        } catch (IOException | TException | RuntimeException e) {
            throw undecodable(file, e);
        }
    }

    List<ParquetColumn> columns() {
        return ParquetColumn.allOf(schema);
    }

    /** False where the writer kept no statistics to show it. */
    boolean holdsOnlyNulls(ParquetOffer.Stored field) {
        return groups.isEmpty()
                || field.layout().kind() == StoredKind.UNKNOWN
                || (field.column().type().isRepetition(Type.Repetition.OPTIONAL)
                        && !leavesWithValues.get(field.column().firstLeaf()));
    }

    static HighwaterException encrypted(ParquetBytes file) {
        return file.failure(
                ErrorCode.BAD_FILE, "encrypted Parquet is not supported; write the file without encryption", null);
    }

    private static int footerLength(ParquetBytes file) {
        byte[] trailer = file.size() < MAGIC.length() + TRAILER_BYTES
                ? new byte[TRAILER_BYTES]
                : file.read(file.size() - TRAILER_BYTES, TRAILER_BYTES);
        String magic = new String(trailer, Integer.BYTES, MAGIC.length(), ISO_8859_1);
        if (magic.equals(ENCRYPTED_MAGIC)) {
            throw encrypted(file);
        }
        if (!magic.equals(MAGIC)) {
            throw file.failure(
                    ErrorCode.BAD_FILE,
                    "it does not end as a Parquet file does, so it is cut off, still being written, or in another"
                            + " format; replace it with the whole file, or correct the table's format",
                    null);
        }
        int length = ByteBuffer.wrap(trailer).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (length <= 0 || length > file.size() - MAGIC.length() - TRAILER_BYTES) {
            throw file.corrupt("its footer does not fit into it", null);
        }
        if (length > MAX_FOOTER_BYTES) {
            throw file.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    "its footer has %d bytes, and the limit is %d; write it with fewer row groups"
                            .formatted(length, MAX_FOOTER_BYTES),
                    null);
        }
        return length;
    }

    private static HighwaterException undecodable(ParquetBytes file, Exception cause) {
        if (cause instanceof HighwaterException own) {
            return own;
        }
        return file.corrupt(
                cause instanceof ParquetDamage damage ? damage.finding() : "its footer cannot be decoded", cause);
    }

    /** Runs before anything that recurses over the schema. */
    private static void checkSchemaSize(ParquetBytes file, List<SchemaElement> schema, Limits limits) {
        int columns = schema.get(0).getNum_children();
        if (columns > limits.maxColumns()) {
            throw file.failure(ErrorCode.LIMIT_EXCEEDED, ColumnMatching.tooManyColumns(limits), null);
        }
        Deque<Integer> awaitedChildren = new ArrayDeque<>();
        Deque<Long> pathBytes = new ArrayDeque<>();
        long bytes = 0;
        for (SchemaElement element : schema) {
            if (awaitedChildren.size() - 1 > SCHEMA_LEVELS_PER_JSON_LEVEL * limits.maxJsonDepth()) {
                throw file.failure(
                        ErrorCode.LIMIT_EXCEEDED,
                        "its schema is nested over %d deep, the limit HIGHWATER_LIMITS_MAX_JSON_DEPTH"
                                .formatted(limits.maxJsonDepth()),
                        null);
            }
            if (!awaitedChildren.isEmpty()) {
                awaitedChildren.push(awaitedChildren.pop() - 1);
            }
            pathBytes.push(requireNonNullElse(pathBytes.peek(), 0L)
                    + Long.BYTES
                    + element.getName().length());
            bytes += FIELD_BYTES + pathBytes.getFirst();
            if (bytes > MAX_SCHEMA_BYTES) {
                throw file.failure(
                        ErrorCode.LIMIT_EXCEEDED,
                        "its schema takes over %d MB of memory; write it with fewer nested fields"
                                .formatted(MAX_SCHEMA_BYTES >> 20),
                        null);
            }
            awaitedChildren.push(element.isSetType() ? 0 : element.getNum_children());
            while (!awaitedChildren.isEmpty() && awaitedChildren.getFirst() <= 0) {
                awaitedChildren.pop();
                pathBytes.pop();
            }
        }
    }

    private static WriterCalendar calendar(FileMetaData file) {
        return WriterCalendar.of(
                key -> note(file, key),
                file.getSchema().get(0).getName(),
                requireNonNullElse(file.getCreated_by(), ""));
    }

    private static Optional<String> note(FileMetaData file, String key) {
        return requireNonNullElse(file.getKey_value_metadata(), List.<KeyValue>of()).stream()
                .filter(note -> note.getKey().equals(key))
                .map(note -> requireNonNullElse(note.getValue(), ""))
                .findFirst();
    }

    private static MessageType schema(FileMetaData metadata) throws IOException {
        FileMetaData bare = new FileMetaData(metadata.getVersion(), metadata.getSchema(), 0, List.of());
        return CONVERTER.fromParquetMetadata(bare).getFileMetaData().getSchema();
    }
}
