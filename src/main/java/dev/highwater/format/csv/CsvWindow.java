package dev.highwater.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.text.TextBuffers;
import dev.highwater.format.text.TextInput;
import dev.highwater.format.value.Bytes;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of a file's text that has been read and not yet used. It moves through the file once. For one thread. */
final class CsvWindow implements AutoCloseable {

    private static final int MIN_BUFFER_BYTES = 256;
    private static final int GROWTH = 4;
    private static final Pattern ANNOUNCEMENT = Pattern.compile("(?i)\"?sep=([\\t -~])\"?[,;\\t| ]*");
    private static final int MAX_ANNOUNCEMENT_BYTES = 128;

    private final TextInput input;
    private final TextBuffers buffers;
    private final int blockBytes;
    private final int maxRecordBytes;

    private byte[] text;
    private int start;
    private int end;
    private long line = 1;
    private boolean ended;
    private boolean cutShort;
    private @Nullable RuntimeException failure;

    CsvWindow(ReadRequest request, int blockBytes, Supplier<ReadingMemory.Claim> claims) {
        this.blockBytes = blockBytes;
        maxRecordBytes = request.limits().maxRecordBytes();
        // The margin holds the rest of the record in which a block reaches its size.
        buffers = new TextBuffers(Math.max(MIN_BUFFER_BYTES, blockBytes + blockBytes / 16), claims);
        text = new byte[(int) Math.min(buffers.usualBytes(), request.file().size() + Long.BYTES)];
        input = new TextInput(request, FileFormat.CSV);
    }

    /** Moves past {@code skipRows} and a first line like {@code sep=;}, and answers the syntaxes that may follow. */
    List<CsvSyntax> start(CsvDialect dialect) {
        input.start(dialect.encoding());
        fill();
        int firstLineEnd = Bytes.indexOfLineEnd(text, start, Math.min(end, MAX_ANNOUNCEMENT_BYTES));
        Matcher announcement = ANNOUNCEMENT.matcher(new String(text, start, firstLineEnd - start, UTF_8));
        Character announced = announcement.matches() ? announcement.group(1).charAt(0) : null;
        int skipped = Math.max(dialect.skipRows(), announced == null ? 0 : 1);
        // In the text form an empty line can be a row of one empty string.
        while (!isExhausted() && (line <= skipped || (Bytes.isLineEnd(text[start]) && !dialect.backslashEscapes()))) {
            skipLine();
        }
        fill();
        return CsvSyntax.candidates(dialect, announced);
    }

    boolean isExhausted() {
        return start == end && ended;
    }

    /** What has been read so far, which may end within a record. */
    CsvBlock peek() {
        return new CsvBlock(text, start, end, line, false, input.encoding());
    }

    /** The next record, read whole but not used up. */
    CsvBlock peekRecord(CsvSyntax syntax) {
        shrink();
        int after = readRecords(syntax, 0);
        return new CsvBlock(text, start, after, line, cutShort, input.encoding());
    }

    /** The position is the start of a line, in the block that was last peeked at. */
    void skipTo(int position) {
        line += Bytes.countLineEnds(text, start, position);
        start = position;
    }

    /** Returns to a buffer of the usual size, once the long records that were peeked at have been skipped. */
    void shrink() {
        if (text.length > buffers.usualBytes() && end - start <= buffers.usualBytes()) {
            byte[] usual = buffers.take();
            System.arraycopy(text, start, usual, 0, end - start);
            moveTo(usual, end - start);
        }
    }

    /** The next records, or null after the last. The block is to be given to {@link #release}. */
    @Nullable
    CsvBlock take(CsvSyntax syntax) {
        if (failure != null) {
            throw failure;
        }
        fill();
        if (isExhausted()) {
            return null;
        }
        int after;
        try {
            after = readRecords(syntax, blockBytes);
        } catch (RuntimeException e) {
            // The file stays open until its load ends, which may be waiting for this memory.
            moveTo(new byte[0], 0);
            failure = e;
            throw e;
        }
        CsvBlock block = new CsvBlock(text, start, after, line, cutShort, input.encoding());
        int rest = end - after;
        if (rest > 0 || !ended) {
            line = block.lineAt(after);
            text = buffers.take();
            System.arraycopy(block.text(), after, text, 0, rest);
        } else {
            text = new byte[0];
        }
        start = 0;
        end = rest;
        return block;
    }

    /** May be called by any thread. */
    void release(CsvBlock block) {
        buffers.giveBack(block.text());
    }

    long storedBytesRead() {
        return input.storedBytesRead();
    }

    @Override
    public void close() {
        buffers.close();
        input.close();
    }

    /** Reads on until a record ends after at least so many bytes, and answers where. */
    private int readRecords(CsvSyntax syntax, int bytes) {
        int target = start + bytes;
        if (ended && end <= target) {
            return end;
        }
        CsvBoundary boundary = new CsvBoundary(syntax, start, target);
        long tooFar = (long) target + maxRecordBytes + Long.BYTES;
        int after = boundary.find(text, end);
        while (after == CsvBoundary.NOT_YET && !ended) {
            if (end >= tooFar) {
                cutShort = true;
                ended = true;
            } else {
                if (end == text.length) {
                    text = buffers.grow(text, (int) Math.min(tooFar, (long) GROWTH * text.length));
                }
                // A little at a time, so that what follows the record fits a buffer of the usual size.
                read(Math.min(text.length - end, buffers.usualBytes() / 2));
                after = boundary.find(text, end);
            }
        }
        return after == CsvBoundary.NOT_YET ? end : after;
    }

    private void moveTo(byte[] buffer, int filled) {
        buffers.giveBack(text);
        text = buffer;
        start = 0;
        end = filled;
    }

    private void skipLine() {
        int lineEnd = Bytes.indexOfLineEnd(text, start, end);
        while (lineEnd >= end - 2 && !ended) {
            start = lineEnd;
            fill();
            lineEnd = Bytes.indexOfLineEnd(text, start, end);
        }
        skipTo(lineEnd < end ? Bytes.afterLineEnd(text, lineEnd, end) : end);
    }

    /** Reads until the window has its usual size, or the file ends. */
    private void fill() {
        if (ended) {
            return;
        }
        System.arraycopy(text, start, text, 0, end - start);
        end -= start;
        start = 0;
        while (!ended && end < buffers.usualBytes()) {
            if (end == text.length) {
                text = buffers.grow(text, Math.min(buffers.usualBytes(), GROWTH * text.length));
            }
            read(Math.min(text.length, buffers.usualBytes()) - end);
        }
    }

    private void read(int length) {
        int read = input.read(text, end, length);
        end += read;
        ended = read < length;
    }
}
