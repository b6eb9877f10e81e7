package dev.highwater.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.RowSink;
import dev.highwater.format.value.Excerpt;
import dev.highwater.format.value.FileHabits;
import dev.highwater.model.BadRow;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Turns the records of one part into rows. For one thread. */
final class CsvRows {

    /** The unescaped values of a record share one array up to this size. */
    private static final int MAX_SHARED_BYTES = 1 << 20;

    private final CsvLayout layout;
    private final boolean hasHeader;
    private final RowFinisher finisher;
    private final CsvTokenizer record;
    private final Supplier<String> raw = this::rawText;
    private final byte[][] nullValues;
    /** The columns that the file holds, and at the same index the field of each. */
    private final int[] columns;

    private final int[] fields;
    private byte[] unescaped = {};
    private int unescapedEnd;

    CsvRows(ReadRequest request, CsvLayout layout, FileHabits habits, CsvTokenizer record, RowSink sink) {
        ColumnMatching matching = layout.matching();
        CsvDialect dialect = request.table().csv();
        this.layout = layout;
        this.record = record;
        hasHeader = request.hasHeader();
        finisher = new RowFinisher(request, matching, habits, sink);
        nullValues =
                dialect.nullValues().stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
        columns = IntStream.range(0, request.columns().size())
                .filter(column -> matching.fieldOf(column) != ColumnMatching.ABSENT)
                .toArray();
        fields = Arrays.stream(columns).map(matching::fieldOf).toArray();
    }

    /** Whether the record, taken by itself, would become a row. */
    static boolean isRow(ReadRequest request, CsvLayout layout, CsvTokenizer record) {
        AtomicBoolean good = new AtomicBoolean();
        RowSink judge = new RowSink() {
            @Override
            public void row(Row row, long line) {
                good.set(true);
            }

            @Override
            public void badRow(BadRow badRow, Operation operation) {}
        };
        try {
            new CsvRows(request.withoutChecks(), layout, FileHabits.none(request.columns()), record, judge).accept(0);
        } catch (HighwaterException needsTheWholeFile) {
            return false;
        }
        return good.get();
    }

    /** Passes on the record at which the tokenizer stands. */
    void accept(long line) {
        if (record.isSpace() && layout.matching().fieldCount() > 1) {
            return;
        }
        if (record.fieldWithTail() != CsvTokenizer.NONE) {
            rejectTail(record.fieldWithTail());
            guessKey();
        } else if (!layout.fits(record)) {
            finisher.reject(RowFinisher.NO_COLUMN, misfit());
            guessKey();
        } else {
            unescapedEnd = 0;
            for (int i = 0; i < columns.length; i++) {
                give(columns[i], fields[i]);
            }
        }
        finisher.finish(line, raw);
    }

    private void give(int column, int field) {
        if (field >= record.count() || isNull(field)) {
            finisher.setNull(column);
        } else if (record.isEscaped(field)) {
            giveUnescaped(column, field);
        } else {
            giveText(column, record.text(), record.start(field), record.end(field));
        }
    }

    /** Exports that quote every field quote their null marker too. It is text only where the column can take it. */
    private void giveText(int column, byte[] text, int from, int to) {
        if (isNullMarker(text, from, to)) {
            finisher.textOrNull(column, text, from, to - from);
        } else {
            finisher.text(column, text, from, to - from);
        }
    }

    private void guessKey() {
        for (int i = 0; i < columns.length; i++) {
            int field = fields[i];
            if (!finisher.key().has(columns[i])) {
                continue;
            }
            if (field >= record.count() || isNull(field) || record.isEscaped(field)) {
                finisher.key().lacks(columns[i]);
            } else {
                finisher.key()
                        .guess(columns[i], record.text(), record.start(field), record.end(field) - record.start(field));
            }
        }
    }

    private void giveUnescaped(int column, int field) {
        int length = record.end(field) - record.start(field);
        if (unescaped.length - unescapedEnd < length) {
            // The row still points into the old array for its earlier fields.
            unescaped =
                    new byte[Math.max(length, Math.min(MAX_SHARED_BYTES, record.recordEnd() - record.recordStart()))];
            unescapedEnd = 0;
        }
        int start = unescapedEnd;
        unescapedEnd = record.unescape(field, unescaped, start);
        giveText(column, unescaped, start, unescapedEnd);
    }

    private boolean isNull(int field) {
        return record.isNull(field)
                || (!record.isQuoted(field) && isNullMarker(record.text(), record.start(field), record.end(field)));
    }

    private boolean isNullMarker(byte[] text, int from, int to) {
        for (byte[] nullValue : nullValues) {
            if (Arrays.equals(text, from, to, nullValue, 0, nullValue.length)) {
                return true;
            }
        }
        return false;
    }

    private void rejectTail(int field) {
        int column = IntStream.range(0, fields.length)
                .filter(i -> fields[i] == field)
                .map(i -> columns[i])
                .findFirst()
                .orElse(RowFinisher.NO_COLUMN);
        finisher.reject(
                column,
                ("field %d has text after its closing quote; a quote within quotes is written twice, or after the"
                                + " character that csv.escape names. If the file quotes nothing, set csv.quote to \"\"")
                        .formatted(field + 1));
    }

    private String misfit() {
        int expected = layout.matching().fieldCount();
        boolean tooMany = record.filledCount() > expected;
        String cause = "only optional columns may be left off its end";
        if (tooMany) {
            cause = (hasHeader ? "" : "a new column must be declared last, as optional, or ")
                    + "a value that holds the delimiter needs quotes";
        }
        return "the record has %d fields where %s %d; %s, or csv.delimiter is another"
                .formatted(
                        tooMany ? record.filledCount() : record.count(),
                        hasHeader ? "the header has" : "the declared columns need",
                        expected,
                        cause);
    }

    private String rawText() {
        return Excerpt.decode(record.text(), record.recordStart(), record.recordEnd(), BadRow.MAX_RAW_CHARS);
    }
}
