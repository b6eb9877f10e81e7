package dev.highwater.format.json;

import dev.highwater.model.Limits;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.base.ParserBase;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Jackson's parser over a block, which can be moved to any value and tells where its tokens lie. For one thread. */
final class JsonTokens {

    /** A record, Kafka Connect's wrapper and a change's envelope lie around a column's value. */
    private static final int LEVELS_AROUND_VALUES = 3;

    static final int MAX_NAME_BYTES = 10_000;

    private final JsonFactory factory;
    private final byte[] text;
    private final int length;

    private ParserBase parser;
    private int origin;

    JsonTokens(JsonBlock block, Limits limits) {
        text = block.text();
        length = block.length();
        // A factory keeps the names that it has seen, so it lasts no longer than the block.
        factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(limits.maxJsonDepth() + LEVELS_AROUND_VALUES)
                        .maxNumberLength(limits.maxFieldBytes())
                        .maxStringLength(Math.max(MAX_NAME_BYTES, limits.maxFieldBytes()))
                        .maxNameLength(MAX_NAME_BYTES)
                        .build())
                .build();
        parser = open(0);
    }

    void moveTo(int position) {
        parser.close();
        parser = open(position);
        origin = position;
    }

    byte[] text() {
        return text;
    }

    int length() {
        return length;
    }

    ParserBase parser() {
        return parser;
    }

    JsonToken next() {
        return parser.nextToken();
    }

    /** Where the current value, or closing bracket, starts. Unlike the parser's location, this allocates nothing. */
    int start() {
        return origin + (int) parser.getTokenCharacterOffset() - 1;
    }

    /** Moves past the object or array that has just been opened, or stays on a closing bracket. Answers its end. */
    int skipNested() {
        parser.skipChildren();
        return start() + 1;
    }

    /** How far the parser has come. */
    int position() {
        return origin + (int) parser.currentLocation().getByteOffset();
    }

    private ParserBase open(int position) {
        return (ParserBase) factory.createParser(ObjectReadContext.empty(), text, position, length - position);
    }
}
