package dev.highwater.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/**
 * Turns text of any encoding into UTF-8. What cannot be decoded becomes a byte that is not UTF-8 either, so that the
 * reader finds it in its place, and can name the line.
 */
final class Transcoder extends InputStream {

    private static final int BUFFER_CHARS = 8192;
    private static final int MAX_BYTES_PER_CHAR = 3;
    private static final String UNENCODABLE = String.valueOf(Character.MIN_LOW_SURROGATE);
    private static final byte NOT_UTF_8 = (byte) 0xFF;

    private final Reader source;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final CharBuffer chars = CharBuffer.allocate(BUFFER_CHARS);
    private final ByteBuffer encoded =
            ByteBuffer.allocate(BUFFER_CHARS * MAX_BYTES_PER_CHAR).limit(0);

    Transcoder(InputStream source, Charset encoding) {
        this.source = new InputStreamReader(
                source,
                encoding.newDecoder()
                        .replaceWith(UNENCODABLE)
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE));
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? encoded.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, encoded.remaining());
        encoded.get(target, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private boolean hasMore() throws IOException {
        boolean ended = false;
        while (!encoded.hasRemaining() && !ended) {
            ended = source.read(chars) < 0;
            chars.flip();
            encoded.clear();
            while (encoder.reset().encode(chars, encoded, ended).isError()) {
                chars.get();
                encoded.put(NOT_UTF_8);
            }
            chars.compact();
            encoded.flip();
        }
        return encoded.hasRemaining();
    }
}
