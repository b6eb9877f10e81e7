package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaBigDecimalParser;
import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The number that was last read: its syntax, and its value as each numeric type. For one thread. */
public final class NumberText {

    /** What a number's spelling says about the decimal separator of its file. */
    enum Hint {
        NONE,
        /** It can only have a decimal comma. */
        COMMA,
        /** Like {@code 1.234}: taken to have a decimal point, though the point might group thousands. */
        POINT_ASSUMED
    }

    private static final int MAX_CHARS = Decimals.MAX_WHOLE_DIGITS + Decimals.MAX_SCALE + 2;
    private static final int MAX_EXPONENT_DIGITS = 9;
    private static final int MAX_GROUPED_CHARS = 200;
    private static final int DIGITS_EXACT_IN_DOUBLE = 15;
    private static final byte NO_MARK = 0;

    /** Groups of three, or the Indian groups of two before the last; then perhaps a fraction. */
    private static final Pattern GROUPED = Pattern.compile("(?<sign>[+-]?)"
            + "(?<whole>[1-9]\\d{0,2}(?<group>[.,'’\\h])(?:(?:\\d{3}\\k<group>)*|(?:\\d{2},)+)\\d{3})"
            + "(?:(?<mark>[.,])(?<fraction>\\d*))?");

    /** A negative number with the typographic minus, in brackets, or with its minus at the end. */
    private static final Pattern NEGATED = Pattern.compile("−(\\d.*)|\\((\\d.*)\\)|(\\d.*)-");

    private final byte separator;

    private byte[] text = {};
    private int from;
    private int to;
    private boolean negative;
    /** The digits without mark or sign; it overflows when there are many. */
    private long magnitude;

    private int digits;
    private int scale;
    private byte mark;
    private boolean hasExponent;
    private Hint hint = Hint.NONE;

    public NumberText(@Nullable Character decimalSeparator) {
        separator = decimalSeparator == null ? NO_MARK : (byte) decimalSeparator.charValue();
    }

    /** Reads text that has no space around it; false if it is no number. */
    public boolean read(byte[] bytes, int start, int end) {
        hint = Hint.NONE;
        return (scan(bytes, start, end) && (mark == NO_MARK || markIsDecimal()))
                || readGrouped(bytes, start, end)
                || readNegated(bytes, start, end);
    }

    Hint hint() {
        return hint;
    }

    /** Whether {@link #unscaled} and {@link #scale} hold the value. */
    boolean isCompact() {
        return digits <= Decimals.COMPACT_DIGITS && !hasExponent;
    }

    long unscaled() {
        return negative ? -magnitude : magnitude;
    }

    int scale() {
        return scale;
    }

    public long toLong() {
        if (scale == 0 && !hasExponent && digits <= Decimals.COMPACT_DIGITS + 1 && magnitude >= 0) {
            return unscaled();
        }
        if (isCompact() && magnitude % Decimals.powerOfTen(scale) == 0) {
            return unscaled() / Decimals.powerOfTen(scale);
        }
        return Decimals.toLong(toBigDecimal());
    }

    double toDouble() {
        if (digits <= DIGITS_EXACT_IN_DOUBLE && !hasExponent) {
            // Both operands are exact, so the division rounds once, as a parser must.
            double value = (double) magnitude / (double) Decimals.powerOfTen(scale);
            return negative ? -value : value;
        }
        double value = mark == ','
                ? JavaDoubleParser.parseDouble(withPoint())
                : JavaDoubleParser.parseDouble(text, from, to - from);
        if (Double.isInfinite(value) || (value == 0 && toBigDecimal().signum() != 0)) {
            throw new BadValue("is out of the range of a double");
        }
        return value;
    }

    public BigDecimal toBigDecimal() {
        return JavaBigDecimalParser.parseBigDecimal(withPoint());
    }

    private String withPoint() {
        return new String(text, from, to - from, UTF_8).replace(',', '.');
    }

    /** Reads a sign, digits with at most one point or comma, and an exponent. */
    private boolean scan(byte[] bytes, int start, int end) {
        text = bytes;
        from = start;
        to = end;
        negative = bytes[start] == '-';
        int first = negative || bytes[start] == '+' ? start + 1 : start;
        magnitude = 0;
        int at = scanDigits(first);
        digits = at - first;
        scale = 0;
        mark = NO_MARK;
        if (at < end && (bytes[at] == '.' || bytes[at] == ',')) {
            mark = bytes[at];
            scale = scanDigits(at + 1) - (at + 1);
            digits += scale;
            at += scale + 1;
        }
        hasExponent = at < end;
        return digits > 0 && end - start <= MAX_CHARS && (!hasExponent || isExponent(at));
    }

    private int scanDigits(int start) {
        long value = magnitude;
        int at = start;
        for (; at < to && Bytes.isDigit(text[at]); at++) {
            value = value * 10 + (text[at] - '0');
        }
        magnitude = value;
        return at;
    }

    private boolean isExponent(int at) {
        int first = at + 1 < to && (text[at + 1] == '-' || text[at + 1] == '+') ? at + 2 : at + 1;
        return (text[at] | 0x20) == 'e' && first < to && to - first <= MAX_EXPONENT_DIGITS && scanDigits(first) == to;
    }

    private boolean markIsDecimal() {
        if (separator != NO_MARK) {
            return mark == separator;
        }
        int whole = digits - scale;
        boolean mightGroup = scale == 3 && whole >= 1 && whole <= 3 && !hasExponent && text[to - digits - 1] != '0';
        if (mark == '.') {
            hint = mightGroup ? Hint.POINT_ASSUMED : Hint.NONE;
        } else if (mightGroup) {
            throw new BadValue("may have a decimal comma or a thousands separator; set csv.decimalSeparator");
        } else {
            hint = Hint.COMMA;
        }
        return true;
    }

    private boolean readGrouped(byte[] bytes, int start, int end) {
        if (end - start > MAX_GROUPED_CHARS) {
            return false;
        }
        Matcher number = GROUPED.matcher(new String(bytes, start, end - start, UTF_8));
        if (!number.matches()) {
            if (scan(bytes, start, end)) {
                throw againstSetting();
            }
            return false;
        }
        char group = number.group("group").charAt(0);
        int decimalMark =
                number.group("mark") == null ? NO_MARK : number.group("mark").charAt(0);
        String whole = number.group("whole").replace(String.valueOf(group), "");
        if (group == decimalMark || whole.contains(",")) {
            return false;
        }
        if (separator == NO_MARK) {
            hint = group == '.' || decimalMark == ',' ? Hint.COMMA : Hint.NONE;
        } else if (group == separator || (decimalMark != NO_MARK && decimalMark != separator)) {
            throw againstSetting();
        }
        String fraction = decimalMark == NO_MARK ? "" : "." + number.group("fraction");
        byte[] plain = (number.group("sign") + whole + fraction).getBytes(UTF_8);
        return scan(plain, 0, plain.length);
    }

    private boolean readNegated(byte[] bytes, int start, int end) {
        if (end - start > MAX_GROUPED_CHARS) {
            return false;
        }
        Matcher negated = NEGATED.matcher(new String(bytes, start, end - start, UTF_8));
        if (!negated.matches()) {
            return false;
        }
        byte[] signed = negated.replaceFirst("-$1$2$3").getBytes(UTF_8);
        return read(signed, 0, signed.length);
    }

    private BadValue againstSetting() {
        return new BadValue("is not a number when csv.decimalSeparator is '%c'".formatted(separator));
    }
}
