package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.model.Transform;
import java.util.List;
import java.util.Locale;

/** A value's text after its column's transforms, which apply in their order. Valid until the next value. */
final class TransformedText {

    private final Transform[] transforms;

    private byte[] own = {};
    private byte[] bytes = {};
    private int from;
    private int to;

    TransformedText(List<Transform> transforms) {
        this.transforms = transforms.toArray(Transform[]::new);
    }

    /** Leaves the given bytes as they are; false if the result is null. */
    boolean apply(byte[] text, int start, int end) {
        bytes = text;
        from = start;
        to = end;
        for (Transform transform : transforms) {
            switch (transform) {
                case TRIM -> {
                    from = Utf8.trimStart(bytes, from, to);
                    to = Utf8.trimEnd(bytes, from, to);
                }
                case LOWER -> changeCase(false);
                case UPPER -> changeCase(true);
                case STRIP_NUL -> stripNul();
                case HASH -> {} // left to the parser
                case EMPTY_TO_NULL -> {
                    if (from == to) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    byte[] bytes() {
        return bytes;
    }

    int from() {
        return from;
    }

    int to() {
        return to;
    }

    private void changeCase(boolean upper) {
        if (Bytes.indexOfUnusual(bytes, from, to) < to) {
            Utf8.requireValid(bytes, from, to);
            String text = new String(bytes, from, to - from, UTF_8);
            bytes = (upper ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT)).getBytes(UTF_8);
            from = 0;
            to = bytes.length;
            return;
        }
        copyToOwn();
        int first = upper ? 'a' : 'A';
        int last = upper ? 'z' : 'Z';
        for (int at = 0; at < to; at++) {
            if (own[at] >= first && own[at] <= last) {
                own[at] = (byte) (own[at] ^ 0x20);
            }
        }
    }

    private void stripNul() {
        if (Bytes.indexOf(bytes, from, to, (byte) 0) == to) {
            return;
        }
        copyToOwn();
        int kept = 0;
        for (int at = 0; at < to; at++) {
            if (own[at] != 0) {
                own[kept++] = own[at];
            }
        }
        to = kept;
    }

    private void copyToOwn() {
        int length = to - from;
        if (own.length < length) {
            own = new byte[length];
        }
        System.arraycopy(bytes, from, own, 0, length);
        bytes = own;
        from = 0;
        to = length;
    }
}
