package dev.highwater.format.json;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Bytes;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.BadRow;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/** Goes through the records of a block, and has the fields find their values in each. For one thread. */
final class JsonRecords {

    private static final int NULL_BYTES = 4;

    private final ReadRequest request;
    private final JsonBlock block;
    private final byte[] text;
    private final JsonFields fields;
    private final JsonTokens tokens;
    private final ConnectWrapper wrapper;

    private int start;
    private int end;
    private long line;
    /** No line ends between the start and here. */
    private int countedTo;

    private boolean followsObject;
    private boolean sharesLine;
    /** Whether the next token is the start of the next record. */
    private boolean isInStep = true;

    private boolean isNull;
    private boolean isWrapped;
    private @Nullable String fault;

    JsonRecords(ReadRequest request, JsonBlock block, JsonFields fields) {
        this.request = request;
        this.block = block;
        this.fields = fields;
        text = block.text();
        line = block.firstLine();
        tokens = new JsonTokens(block, request.limits());
        wrapper = new ConnectWrapper(tokens);
    }

    /** Moves to the next record or broken line. Nulls and tombstones are passed over. */
    boolean next() {
        do {
            if (!findStart()) {
                return false;
            }
            read();
        } while (isNull);
        return true;
    }

    /** Records that start on one line count as if each began a new one, so that no two have the same number. */
    long line() {
        return line;
    }

    /** Why this line is no record, if it is none. */
    @Nullable
    String fault() {
        return fault;
    }

    boolean isWrapped() {
        return isWrapped;
    }

    /** A parser that stands at the start of an object within this record. */
    JsonParser parserAt(int position) {
        isInStep = false;
        tokens.moveTo(position);
        tokens.next();
        return tokens.parser();
    }

    String raw() {
        return Excerpt.decode(text, start, end, BadRow.MAX_RAW_CHARS);
    }

    private boolean findStart() {
        int next = JsonText.skipSpace(text, end, block.length());
        int afterMark = JsonText.skipByteOrderMark(text, next, block.length());
        if (afterMark > next) {
            next = JsonText.skipSpace(text, afterMark, block.length());
            isInStep = false;
        }
        if (next == block.length()) {
            return false;
        }
        int lineEnds = Bytes.countLineEnds(text, countedTo, next);
        sharesLine = followsObject && lineEnds == 0;
        line += sharesLine ? 1 : lineEnds;
        followsObject = text[next] == '{';
        start = next;
        countedTo = next;
        return true;
    }

    private void read() {
        fault = null;
        isNull = false;
        isWrapped = false;
        fields.clear();
        try {
            if (text[start] == '{') {
                readObject();
            } else {
                readOther();
            }
        } catch (StreamReadException e) {
            skipLine(JsonFaults.syntax(e, request.table()), tokens.position());
        } catch (StreamConstraintsException e) {
            throw failure(ErrorCode.LIMIT_EXCEEDED, JsonFaults.limit(e, request.limits()));
        } catch (BadValue bad) {
            throw failure(bad.code(), bad.fault());
        }
        if (end - start > request.limits().maxRecordBytes()) {
            throw failure(ErrorCode.LIMIT_EXCEEDED, RowFinisher.recordTooLong(request.limits()));
        }
    }

    private void readObject() {
        if (wrapper.mayStartAt(start)) {
            isInStep = false;
            isWrapped = readWrapped();
        }
        if (!isWrapped) {
            if (!isInStep) {
                tokens.moveTo(start);
                isInStep = true;
            }
            tokens.next();
            end = fields.read(tokens, null);
        }
    }

    private boolean readWrapped() {
        int payload = wrapper.payloadAfterKnownSchema(start);
        if (payload != ConnectWrapper.NONE && text[payload] == '{') {
            int brace = JsonText.skipSpace(text, readPayload(payload), block.length());
            if (brace < block.length() && text[brace] == '}') {
                end = brace + 1;
                countedTo = payload;
                return true;
            }
            fields.clear();
        }
        payload = wrapper.payloadOf(start);
        if (payload == ConnectWrapper.NONE) {
            return false;
        }
        end = wrapper.end();
        if (text[payload] == '{') {
            readPayload(payload);
        } else if (JsonText.isNull(text, payload, end)) {
            isNull = true;
        } else {
            fault = "its payload is not a JSON object";
        }
        return true;
    }

    /** Answers its end. */
    private int readPayload(int payload) {
        tokens.moveTo(payload);
        tokens.next();
        return fields.read(tokens, wrapper.schema());
    }

    private void readOther() {
        isInStep = false;
        int after = start + NULL_BYTES;
        if (JsonText.isNull(text, start, block.length())
                && (after == block.length()
                        || JsonText.isSpace(text[after])
                        || text[after] == '{'
                        || text[after] == 'n')) {
            isNull = true;
            end = after;
        } else {
            skipLine(
                    "%s is not a JSON object"
                            .formatted(Excerpt.quoted(text, start, Bytes.indexOfLineEnd(text, start, block.length()))),
                    start);
        }
    }

    /** Reading goes on after a broken line only if that is sure to be one record and no more. */
    private void skipLine(String cause, int position) {
        int lineEnd = Bytes.indexOfLineEnd(text, start, block.length());
        int next = JsonText.skipSpace(text, lineEnd, block.length());
        boolean goesOn = position > lineEnd
                && next < block.length()
                && text[next] != '{'
                && !JsonText.isNull(text, next, block.length());
        if (!block.isOfLines()
                || sharesLine
                || goesOn
                || lineEnd == block.length()
                || JsonText.mayShareLines(text, start, lineEnd)) {
            boolean endsWithLine = block.isOfLines() && !goesOn;
            long at = line
                    + (endsWithLine
                            ? 0
                            : Bytes.countLineEnds(
                                    text, start, Math.max(start, Math.min(position, block.length()) - 1)));
            throw request.failure(ErrorCode.BAD_FILE, at, null, cause + "; have the file written again");
        }
        fault = cause;
        end = lineEnd;
        isNull = false;
        isInStep = false;
    }

    private HighwaterException failure(ErrorCode code, String cause) {
        return request.failure(code, line, null, cause);
    }
}
