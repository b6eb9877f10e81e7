package dev.highwater.format.json;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.text.TextBuffers;
import dev.highwater.format.text.TextInput;
import dev.highwater.format.value.Bytes;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileFormat;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts a file's text into blocks of whole records while it streams in. For one thread at a time. */
final class JsonWindow implements AutoCloseable {

    private static final int GROWTH = 4;

    private final ReadRequest request;
    private final TextInput input;
    private final TextBuffers buffers;

    private byte[] text;
    private int end;
    private long line = 1;
    private boolean ended;
    private boolean inArray;
    private boolean ofLines;
    private @Nullable JsonBoundary boundary;
    private @Nullable RuntimeException failure;

    JsonWindow(ReadRequest request, int blockBytes, Supplier<ReadingMemory.Claim> claims) {
        this.request = request;
        buffers = new TextBuffers(blockBytes, claims);
        text = new byte[(int) Math.min(blockBytes, request.file().size() + Long.BYTES)];
        input = new TextInput(request, FileFormat.JSON);
    }

    /** The next records, or null after the last. The block is to be given to {@link #release}. */
    @Nullable
    JsonBlock take() {
        if (failure != null) {
            throw failure;
        }
        try {
            if (boundary == null) {
                boundary = start();
            }
            fill();
            return end == 0 ? null : cut(boundary);
        } catch (RuntimeException e) {
            // The file stays open until its load ends, which may be waiting for this memory.
            buffers.giveBack(text);
            text = new byte[0];
            failure = e;
            throw e;
        }
    }

    /** May be called by any thread. */
    void release(JsonBlock block) {
        buffers.giveBack(block.text());
    }

    long storedBytesRead() {
        return input.storedBytesRead();
    }

    /** Known once a block has been taken. */
    boolean isArray() {
        return inArray;
    }

    @Override
    public void close() {
        buffers.close();
        input.close();
    }

    /** The first lines show how the file is laid out. */
    private JsonBoundary start() {
        input.start(null);
        fill();
        int first = JsonText.skipSpace(text, 0, end);
        if (first < end) {
            int lineEnd = Bytes.indexOfLineEnd(text, first, end);
            int second = JsonText.skipSpace(text, lineEnd, end);
            inArray = text[first] == '[';
            boolean isOpenAtLineEnd = lineEnd < end && text[JsonText.lastBefore(text, lineEnd)] != '}';
            boolean recordFollows = second < end && text[second] == '{';
            boolean startsWithNull = JsonText.isNull(text, first, end);
            ofLines = !inArray && (!isOpenAtLineEnd || recordFollows || startsWithNull);
            if (!inArray && text[first] != '{' && !recordFollows && !startsWithNull) {
                throw request.failure(
                        ErrorCode.BAD_FILE,
                        line + Bytes.countLineEnds(text, 0, first),
                        null,
                        "it starts with %s, and not with a JSON object or an array of them; check input.format"
                                .formatted(Excerpt.quoted(text, first, lineEnd)));
            }
        }
        return new JsonBoundary(inArray);
    }

    private JsonBlock cut(JsonBoundary starts) {
        int after = inArray ? 0 : ended ? end : lastStartOfLine();
        if (after > 0 && (ended || !JsonText.mayShareLines(text, 0, after))) {
            JsonBlock block = handOut(after, ended ? line : line + Bytes.countLineEnds(text, 0, after));
            starts.restart(line);
            return block;
        }
        starts.scan(text, end);
        while (starts.lastStart() == 0 && starts.fault() == null && !ended) {
            readMoreOfRecord();
            starts.scan(text, end);
        }
        String fault = starts.fault();
        if (fault == null && ended && starts.isArrayOpen()) {
            fault = "it ends before its array of records does. It may be cut off; have it written again";
        }
        if (fault != null) {
            // The records before it may hold the cause, which the parser tells more exactly.
            failure = request.failure(ErrorCode.BAD_FILE, starts.lastStartLine(), null, fault);
        }
        boolean isLast = ended && starts.fault() == null;
        JsonBlock block = handOut(isLast ? end : starts.lastStart(), starts.lastStartLine());
        starts.dropBeforeLastStart();
        return block;
    }

    /** Only between records does a brace open after another has closed, and no string holds a line end. */
    private int lastStartOfLine() {
        for (int at = end - 1; at > 0; at--) {
            if (text[at] == '{' && Bytes.isLineEnd(text[at - 1])) {
                int before = JsonText.lastBefore(text, at);
                if (before >= 0 && text[before] == '}') {
                    return at;
                }
            }
        }
        return 0;
    }

    private JsonBlock handOut(int length, long nextLine) {
        JsonBlock block = new JsonBlock(text, length, line, ofLines);
        end -= length;
        text = end == 0 && ended ? new byte[0] : buffers.take();
        System.arraycopy(block.text(), length, text, 0, end);
        line = nextLine;
        return block;
    }

    private void readMoreOfRecord() {
        long tooFar = (long) request.limits().maxRecordBytes() + buffers.usualBytes();
        if (end >= tooFar) {
            throw request.failure(ErrorCode.LIMIT_EXCEEDED, line, null, RowFinisher.recordTooLong(request.limits()));
        }
        if (end == text.length) {
            text = buffers.grow(text, (int) Math.min(tooFar, (long) GROWTH * text.length));
        }
        // A little at a time, so that what follows the record fits a buffer of the usual size.
        read(Math.min(text.length - end, buffers.usualBytes() / 2));
    }

    private void fill() {
        while (!ended && end < buffers.usualBytes()) {
            if (end == text.length) {
                text = buffers.grow(text, Math.min(buffers.usualBytes(), GROWTH * text.length));
            }
            read(text.length - end);
        }
    }

    private void read(int length) {
        int read = input.read(text, end, length);
        end += read;
        ended = read < length;
    }
}
