package dev.highwater.format.value;

import java.time.DateTimeException;
import java.time.ZoneId;

/** Reads what may follow a date: a time of day, and a zone. */
record TimeText(Cursor cursor, Moment moment) {

    private static final int ISO_TIME_CHARS = "THH:mm:ss".length();
    private static final int NANO_DIGITS = 9;
    private static final int MAX_OFFSET_HOURS = 18;
    private static final int MAX_ZONE_CHARS = 64;

    /** Reads to the end of the text; false if that is not a time. */
    boolean read() {
        if (cursor.atEnd()) {
            return true;
        }
        boolean iso = cursor.take('T') || cursor.take('t');
        if (!iso) {
            cursor.take(',');
            if (!cursor.skipSpaces() && cursor.digitsAhead() != "HHmmss".length()) {
                return false;
            }
        }
        return readTime(iso) && (cursor.atEnd() || readZone());
    }

    /** The same where no date came before it. */
    boolean readAlone() {
        return readTime(false) && (cursor.atEnd() || readZone());
    }

    /** As {@link #read}, with a shortcut for the usual spelling, whose digits have fixed places. */
    boolean readAfterIsoDate(byte[] text, int from, int to) {
        int end = from + ISO_TIME_CHARS;
        if (end <= to && (text[from] == 'T' || text[from] == ' ') && text[from + 3] == ':' && text[from + 6] == ':') {
            int hour = Bytes.twoDigits(text, from + 1);
            int minute = Bytes.twoDigits(text, from + 4);
            int second = Bytes.twoDigits(text, from + 7);
            cursor.reset(text, end, to);
            int nano = cursor.take('.') ? fraction() : 0;
            boolean utc = cursor.take('Z');
            if (cursor.atEnd() && (hour | minute | second | nano) >= 0 && hour < 24 && minute < 60 && second < 60) {
                moment.setTime((hour * 60 + minute) * 60 + second, nano);
                if (utc) {
                    moment.setOffset(0);
                }
                return true;
            }
        }
        cursor.reset(text, from, to);
        return read();
    }

    private boolean readTime(boolean iso) {
        int hour = cursor.number(1, 2);
        boolean colons = cursor.take(':');
        boolean hasMinute = colons || Bytes.isDigit(cursor.peek());
        int minute = hasMinute ? cursor.number(2, 2) : 0;
        boolean hasSecond = colons ? cursor.take(':') : Bytes.isDigit(cursor.peek());
        int second = hasSecond ? cursor.number(2, 2) : 0;
        int nano = hasSecond && (cursor.take('.') || cursor.take(',')) ? fraction() : 0;
        if (hour < 0 || minute < 0 || second < 0 || nano < 0) {
            return false;
        }
        cursor.skipSpaces();
        boolean morning = cursor.takeWord("am");
        if (morning || cursor.takeWord("pm")) {
            if (hour > 12 || (hour == 0 && !morning)) {
                return false;
            }
            hour = hour % 12 + (morning ? 0 : 12);
            cursor.skipSpaces();
        } else if (!hasMinute && !iso) {
            return false;
        }
        moment.setTime((hour * 60 + minute) * 60 + second, nano);
        // ISO 8601 has leap seconds and 24:00, both of which run on into the next minute.
        return hour == 24 ? minute + second + nano == 0 : hour < 24 && minute < 60 && second <= 60;
    }

    private int fraction() {
        int before = cursor.remaining();
        int value = cursor.number(1, NANO_DIGITS);
        int digits = before - cursor.remaining();
        while (Bytes.isDigit(cursor.peek())) {
            cursor.next();
        }
        return value * (int) Decimals.powerOfTen(NANO_DIGITS - digits);
    }

    private boolean readZone() {
        boolean hasOffset = cursor.takeWord("z") || cursor.takeWord("utc") || cursor.takeWord("gmt");
        if (hasOffset) {
            moment.setOffset(0);
        }
        if (cursor.peek() == '+' || cursor.peek() == '-') {
            hasOffset = true;
            if (!readOffset()) {
                return false;
            }
            cursor.skipSpaces();
        }
        return cursor.atEnd() || readRegion(hasOffset);
    }

    private boolean readOffset() {
        int sign = cursor.next() == '-' ? -1 : 1;
        int hours = cursor.number(1, 2);
        int minutes = offsetPart();
        int seconds = offsetPart();
        moment.setOffset(sign * ((hours * 60 + minutes) * 60 + seconds));
        return hours >= 0 && hours <= MAX_OFFSET_HOURS && minutes >= 0 && minutes < 60 && seconds >= 0 && seconds < 60;
    }

    private int offsetPart() {
        return cursor.take(':') || Bytes.isDigit(cursor.peek()) ? cursor.number(2, 2) : 0;
    }

    /** An abbreviation such as CST names several zones, so it may only follow an offset. */
    private boolean readRegion(boolean hasOffset) {
        if (cursor.remaining() > MAX_ZONE_CHARS) {
            return false;
        }
        String name = cursor.takeRest();
        if (name.startsWith("[") && name.endsWith("]")) {
            name = name.substring(1, name.length() - 1);
        }
        if (!name.contains("/")) {
            return hasOffset && name.length() >= 3 && name.chars().allMatch(letter -> letter >= 'A' && letter <= 'Z');
        }
        try {
            moment.setZone(ZoneId.of(name));
            return true;
        } catch (DateTimeException unknown) {
            return false;
        }
    }
}
