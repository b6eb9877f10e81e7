package dev.highwater.testing;

import static java.util.stream.Collectors.joining;

import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.roaringbitmap.RoaringBitmap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a Delta log by hand, action by action. JSON is written as for {@link Api#json}. */
public final class DeltaWriter {

    private static final int PORTABLE_BITMAPS = 1681511377;

    private final Path root;
    private final String id = UUID.randomUUID().toString();
    private final List<JsonNode> actions = new ArrayList<>();
    private long version;

    public DeltaWriter(Path root) {
        this(root, 0);
    }

    public DeltaWriter(Path root, long firstVersion) {
        this.root = root;
        this.version = firstVersion - 1;
    }

    /** A field of a schema. The type is a name, or JSON. */
    public static String field(String name, String type) {
        return field(name, type, "");
    }

    public static String field(String name, String type, String metadata) {
        return "{name: '%s', type: %s, nullable: true, metadata: {%s}}"
                .formatted(name, type.startsWith("{") ? type : "'" + type + "'", metadata);
    }

    public static String struct(String... fields) {
        return "{type: 'struct', fields: [" + String.join(", ", fields) + "]}";
    }

    public DeltaWriter features(String... names) {
        String list = Stream.of(names).map(name -> "'" + name + "'").collect(joining(", ", "[", "]"));
        return action("{protocol: {minReaderVersion: 3, minWriterVersion: 7, readerFeatures: %s, writerFeatures: %s}}"
                .formatted(list, list));
    }

    public DeltaWriter schema(String struct) {
        return schema(struct, "", "");
    }

    public DeltaWriter schema(String struct, String partitionColumns, String properties) {
        ObjectNode metadata = (ObjectNode) Api.json(
                "{id: '%s', format: {provider: 'parquet', options: {}}, partitionColumns: [%s], configuration: {%s}}"
                        .formatted(id, partitionColumns, properties));
        return action("{metaData: %s}"
                .formatted(metadata.put("schemaString", Api.json(struct).toString())));
    }

    /** Describes a file that lies in the table's folder, for {@link #add} and {@link #remove}. */
    public ObjectNode describe(Path file) {
        return ((ObjectNode) Api.json("{partitionValues: {}, modificationTime: 0, dataChange: true}"))
                .put("path", root.toUri().relativize(file.toUri()).getRawPath())
                .put("size", file.toFile().length());
    }

    /** The file with a deletion vector of these positions, which the log holds itself. */
    public static ObjectNode withoutInline(ObjectNode file, int... positions) {
        byte[] bitmap = bitmap(positions);
        ObjectNode copy = file.deepCopy();
        copy.putObject("deletionVector")
                .put("storageType", "i")
                .put("pathOrInlineDv", Base85Codec.encodeBytes(bitmap))
                .put("sizeInBytes", bitmap.length)
                .put("cardinality", positions.length);
        return copy;
    }

    /** The file with a deletion vector of these positions, in a file of its own. */
    public ObjectNode without(ObjectNode file, int... positions) throws IOException {
        byte[] bitmap = bitmap(positions);
        CRC32 checksum = new CRC32();
        checksum.update(bitmap);
        UUID name = UUID.randomUUID();
        ByteBuffer content = ByteBuffer.allocate(1 + 2 * Integer.BYTES + bitmap.length)
                .put((byte) 1)
                .putInt(bitmap.length)
                .put(bitmap)
                .putInt((int) checksum.getValue());
        Files.write(root.resolve("deletion_vector_" + name + ".bin"), content.array());
        ObjectNode copy = withoutInline(file, positions);
        copy.withObject("deletionVector")
                .put("storageType", "u")
                .put("pathOrInlineDv", Base85Codec.encodeUUID(name))
                .put("offset", 1);
        return copy;
    }

    public DeltaWriter add(ObjectNode file) {
        return action("{add: " + file + "}");
    }

    public DeltaWriter remove(ObjectNode file) {
        return action("{remove: " + file + "}");
    }

    public DeltaWriter action(String json) {
        actions.add(Api.json(json));
        return this;
    }

    /** Writes the actions since the last commit, and gives the new version. */
    public long commit() throws IOException {
        action("{commitInfo: {timestamp: 0}}");
        Path file = commitFile(++version);
        Files.createDirectories(file.getParent());
        Files.write(file, actions.stream().map(JsonNode::toString).toList());
        actions.clear();
        return version;
    }

    public Path commitFile(long number) {
        return root.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", number));
    }

    public void checkpoint() throws IOException {
        checkpoint(CompressionCodecName.SNAPPY);
    }

    public void checkpoint(CompressionCodecName codec) throws IOException {
        Configuration settings = new Configuration();
        settings.set("parquet.compression", codec.name());
        Engine engine = DefaultEngine.create(settings);
        Table.forPath(engine, root.toString()).checkpoint(engine, version);
    }

    private static byte[] bitmap(int... positions) {
        RoaringBitmap low = RoaringBitmap.bitmapOf(positions);
        ByteBuffer bytes = ByteBuffer.allocate(2 * Integer.BYTES + Long.BYTES + low.serializedSizeInBytes())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(PORTABLE_BITMAPS)
                .putLong(1)
                .putInt(0);
        low.serialize(bytes);
        return bytes.array();
    }
}
