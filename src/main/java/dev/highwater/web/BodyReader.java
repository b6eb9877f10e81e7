package dev.highwater.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.MediaType;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.json.JsonMapper;

/** Reads a request body as exactly one JSON object. Its errors give a place and never quote a value, which may be secret. */
final class BodyReader {

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final BodyLimits limits;
    private final JsonMapper mapper;

    BodyReader(BodyLimits limits) {
        this.limits = limits;
        StreamReadConstraints depth = StreamReadConstraints.builder()
                .maxNestingDepth(limits.maxJsonDepth())
                .build();
        this.mapper = JsonMapper.builder(
                        JsonFactory.builder().streamReadConstraints(depth).build())
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .build();
    }

    JsonNode read(HttpInputMessage message, Class<?> type) throws IOException {
        Charset charset = charsetOfJson(message.getHeaders().getContentType());
        byte[] bytes = type.isAnnotationPresent(LargeBody.class)
                ? bytes(message, limits.maxApplyBytes(), "HIGHWATER_LIMITS_MAX_APPLY_BYTES")
                : bytes(message, limits.maxBodyBytes(), "HIGHWATER_LIMITS_MAX_BODY_BYTES");
        return parse(decode(bytes, charset));
    }

    private static Charset charsetOfJson(@Nullable MediaType type) {
        if (type == null || !MediaType.APPLICATION_JSON.equalsTypeAndSubtype(type)) {
            throw new HighwaterException(ErrorCode.UNSUPPORTED_MEDIA_TYPE, Problem.SEND_JSON);
        }
        return requireNonNullElse(type.getCharset(), UTF_8);
    }

    private static byte[] bytes(HttpInputMessage message, int limit, String setting) throws IOException {
        if (message.getHeaders().getContentLength() <= limit) {
            InputStream body = message.getBody();
            byte[] bytes = body.readNBytes(limit);
            if (body.read() < 0) {
                return bytes;
            }
        }
        throw new TooLarge("The body is over %d bytes, the limit that %s sets.".formatted(limit, setting));
    }

    private static String decode(byte[] bytes, Charset charset) {
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw invalid("The body is not valid " + charset + " text.");
        }
    }

    private JsonNode parse(String text) {
        JsonParser parser = mapper.createParser(text);
        try {
            JsonNode body = mapper.readTree(parser);
            if (body == null || !body.isObject()) {
                throw invalid("The body must be a JSON object.");
            }
            if (parser.nextToken() != null) {
                throw invalid("The body goes on after its JSON object" + at(parser.currentTokenLocation()));
            }
            return body;
        } catch (StreamConstraintsException e) {
            throw overLimit(parser);
        } catch (MismatchedInputException e) {
            throw invalid("The body has a field twice in one object" + at(e.getLocation()));
        } catch (JacksonException | NumberFormatException e) {
            throw invalid("The body is not valid JSON" + at(parser.currentLocation()));
        } finally {
            parser.close();
        }
    }

    private HighwaterException overLimit(JsonParser parser) {
        String message = parser.streamReadContext().getNestingDepth() >= limits.maxJsonDepth()
                ? "The body is nested over %d deep, the limit that HIGHWATER_LIMITS_MAX_JSON_DEPTH sets."
                        .formatted(limits.maxJsonDepth())
                : "The body has a number or a field name that is too long" + at(parser.currentLocation());
        return new Violations.Refusal(ErrorCode.LIMIT_EXCEEDED, message, List.of());
    }

    private static String at(TokenStreamLocation place) {
        return ", near line %d, column %d.".formatted(place.getLineNr(), place.getColumnNr());
    }

    private static HighwaterException invalid(String message) {
        return new HighwaterException(ErrorCode.INVALID_REQUEST, message);
    }

    /** The one exceeded limit that has an HTTP status of its own. */
    static final class TooLarge extends HighwaterException {

        TooLarge(String message) {
            super(ErrorCode.LIMIT_EXCEEDED, message);
        }
    }
}
