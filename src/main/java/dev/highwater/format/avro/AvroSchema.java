package dev.highwater.format.avro;

import dev.highwater.format.LogicalField;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Turns the text of a schema into the types that are read. */
final class AvroSchema {

    /** A schema is parsed as a tree, which takes up to so many times its length. */
    private static final long BYTES_PER_CHARACTER = 32;

    private static final long MAX_PARSING_STEPS = 100_000_000;
    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();

    /** The name of the only column of a file whose values are not records. */
    private static final String VALUE = "value";

    private final AvroMeanings meanings;
    private final int maxDepth;
    private final IdentityHashMap<Schema, AvroType> known = new IdentityHashMap<>();

    private AvroSchema(AvroMeanings meanings, Limits limits) {
        this.meanings = meanings;
        maxDepth = limits.maxJsonDepth();
    }

    /**
     * The type of a file's rows: a record, or a union of records and null.
     *
     * @throws BadValue if the text is no schema, or is over a limit
     */
    static AvroType parse(String text, AvroMeanings meanings, Limits limits) {
        try (ReadingMemory.Claim claim = ReadingMemory.HEAP.claim()) {
            claim.take(BYTES_PER_CHARACTER * text.length());
            AvroType root = new AvroSchema(meanings, limits).typeOf(parsed(text, limits), 0);
            if (root.alternatives().stream().allMatch(AvroType.Struct.class::isInstance)) {
                return root;
            }
            AvroType.Struct row = new AvroType.Struct(null, null);
            row.setFields(Map.of(VALUE, root));
            return row;
        }
    }

    /** The same with the columns of a table's schema. */
    static AvroType project(String text, List<LogicalField> columns, AvroMeanings meanings, Limits limits) {
        try (ReadingMemory.Claim claim = ReadingMemory.HEAP.claim()) {
            claim.take(BYTES_PER_CHARACTER * text.length());
            AvroSchema types = new AvroSchema(meanings, limits);
            return new AvroProjection(part -> types.typeOf(part, 0)).rowOf(parsed(text, limits), columns);
        }
    }

    /** Writers take any name and any default, and neither matters to a reader. */
    private static Schema parsed(String text, Limits limits) {
        try {
            requireFewRecords(text);
            return new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(text);
        } catch (BadValue bad) {
            throw bad;
        } catch (RuntimeException e) {
            throw AvroBytes.damage("its schema is not valid, " + Excerpt.quoted(String.valueOf(e.getMessage())));
        } catch (StackOverflowError e) {
            // The parser follows records that name each other to any depth, and has no setting to stop it.
            throw AvroBytes.tooDeep("its schema", limits.maxJsonDepth());
        }
    }

    /** The parser may go through the whole schema once for each record in it. */
    private static void requireFewRecords(String text) {
        long records = 0;
        long tokens = 0;
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                records +=
                        token == JsonToken.PROPERTY_NAME && parser.currentName().equals("fields") ? 1 : 0;
                tokens++;
            }
        }
        if (records * tokens > MAX_PARSING_STEPS) {
            throw new BadValue(
                    ErrorCode.LIMIT_EXCEEDED,
                    "its schema defines %d records, which is too many for its length; write it with fewer nested fields"
                            .formatted(records));
        }
    }

    private AvroType typeOf(Schema schema, int depth) {
        AvroType earlier = known.get(schema);
        if (earlier != null) {
            return earlier;
        }
        if (depth > maxDepth + 1) {
            throw AvroBytes.tooDeep("its schema", maxDepth);
        }
        AvroType type = switch (schema.getType()) {
            case NULL -> new AvroType.Null();
            case RECORD -> struct(schema, depth);
            case ARRAY -> new AvroType.Sequence(typeOf(schema.getElementType(), depth + 1));
            case MAP -> new AvroType.Mapping(null, typeOf(schema.getValueType(), depth + 1));
            case UNION -> union(schema, depth);
            default -> meanings.scalar(schema);
        };
        known.put(schema, type);
        return type;
    }

    private AvroType union(Schema schema, int depth) {
        List<AvroType> branches = new ArrayList<>();
        for (Schema branch : schema.getTypes()) {
            branches.add(typeOf(branch, depth));
        }
        return new AvroType.Union(branches);
    }

    private AvroType struct(Schema schema, int depth) {
        AvroType.Struct struct = meanings.struct(schema);
        known.put(schema, struct);
        Map<String, AvroType> fields = new LinkedHashMap<>();
        for (Schema.Field field : schema.getFields()) {
            fields.put(field.name(), typeOf(field.schema(), depth + 1));
        }
        struct.setFields(fields);
        return struct;
    }
}
