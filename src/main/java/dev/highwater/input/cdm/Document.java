package dev.highwater.input.cdm;

import dev.highwater.format.StoredBytes;
import dev.highwater.model.ErrorCode;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Streams a JSON file of metadata, and keeps only the properties that are asked for. Every value is kept as text. */
final class Document {

    private static final long MAX_BYTES = 256L << 20;
    private static final long MAX_KEPT_BYTES = 32L << 20;
    private static final int BYTES_PER_NODE = 100;
    private static final int MAX_DEPTH = 200;
    private static final int MAX_TEXT_CHARS = 1 << 20;

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(MAX_TEXT_CHARS)
                    .maxDocumentLength(MAX_BYTES)
                    .build())
            .build();

    private final String path;
    private final JsonParser parser;
    private final Set<String> properties;
    private long keptBytes;

    private Document(String path, JsonParser parser, Set<String> properties) {
        this.path = path;
        this.parser = parser;
        this.properties = properties;
    }

    static JsonNode read(Storage storage, Entry.File file, Set<String> properties) {
        return parse(storage, file, properties, Document::value);
    }

    /** Shows the elements of one top-level list in turn, holding one at a time, until the visitor answers false. */
    static void visit(
            Storage storage, Entry.File file, String list, Set<String> properties, Predicate<JsonNode> visitor) {
        parse(storage, file, properties, document -> document.visit(list, visitor));
    }

    private static <T> T parse(
            Storage storage, Entry.File file, Set<String> properties, Function<Document, T> reading) {
        if (file.size() > MAX_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.inFile(
                    file.path(), "it is over the %d MB that a model may have".formatted(MAX_BYTES >> 20));
        }
        try (StoredBytes bytes = new StoredBytes(storage, file);
                JsonParser parser = JSON.createParser(ObjectReadContext.empty(), bytes)) {
            parser.nextToken();
            return reading.apply(new Document(file.path(), parser, properties));
        } catch (StreamConstraintsException e) {
            throw ErrorCode.LIMIT_EXCEEDED.inFile(
                    file.path(),
                    "it is nested over %d levels deep, or has too long a name or value".formatted(MAX_DEPTH),
                    e);
        } catch (JacksonException e) {
            String place =
                    e.getLocation() == null ? "" : " in line " + e.getLocation().getLineNr();
            throw ErrorCode.BAD_FILE.inFile(file.path(), "it is cut off, or is not valid JSON" + place, e);
        }
    }

    private boolean visit(String list, Predicate<JsonNode> visitor) {
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            boolean isWanted = list.equals(parser.currentName());
            if (parser.nextToken() == JsonToken.START_ARRAY && isWanted) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    keptBytes = 0;
                    if (!visitor.test(value())) {
                        return false;
                    }
                }
            } else {
                parser.skipChildren();
            }
        }
        return true;
    }

    private JsonNode value() {
        keep(BYTES_PER_NODE);
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            return object();
        }
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(value());
            }
            return array;
        }
        String text = parser.getValueAsString();
        keep(text == null ? 0 : 2L * text.length());
        return text == null ? JsonNodeFactory.instance.missingNode() : JsonNodeFactory.instance.stringNode(text);
    }

    private JsonNode object() {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() != JsonToken.VALUE_NULL && properties.contains(name)) {
                object.set(name, value());
            } else {
                parser.skipChildren();
            }
        }
        return object;
    }

    private void keep(long bytes) {
        keptBytes += bytes;
        if (keptBytes > MAX_KEPT_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.inFile(
                    path, "what it declares takes over %d MB of memory".formatted(MAX_KEPT_BYTES >> 20));
        }
    }

    /** A reference is a name, or an object that has the name in this property. */
    static String reference(JsonNode value, String property) {
        return text(value.isObject() ? value.path(property) : value);
    }

    /** The text of a value, which is empty for one that is absent, a list or an object. */
    static String text(JsonNode value) {
        return value.isString() ? value.stringValue() : "";
    }
}
