package dev.highwater.format.csv;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.value.Bytes;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a file's header and its delimiter: the first line that, split in some way, names the declared columns. */
record CsvHeader(ReadRequest request, CsvWindow window, List<CsvSyntax> syntaxes) {

    private static final int MAX_TITLE_LINES = 100;
    private static final String UNNAMED = "unnamed_";
    private static final Pattern UNNAMED_FIELD = Pattern.compile(UNNAMED + "([0-9]{1,6})");

    private static final Comparator<Candidate> LIKELIHOOD = Comparator.comparing(Candidate::isHeader)
            .thenComparingInt(candidate -> candidate.layout().matching().matchedCount());

    private record Candidate(int position, CsvLayout layout) {

        boolean isHeader() {
            return layout.matching().isComplete() && layout.matching().matchedCount() > 0;
        }
    }

    /** Leaves the window at the first record after the header. */
    CsvLayout read() {
        CsvBlock head = window.peek();
        Candidate best = search(head);
        CsvSyntax syntax = best == null ? syntaxes.get(0) : best.layout().syntax();
        if (best != null && best.isHeader()) {
            requireOnlyTitlesAbove(head, best);
        }
        window.skipTo(best == null ? head.from() : best.position());
        while (!window.isExhausted()) {
            CsvBlock block = window.peekRecord(syntax);
            CsvRecords records = new CsvRecords(request, syntax, block);
            if (records.next() && !records.record().isSpace()) {
                window.skipTo(records.record().position());
                return new CsvLayout(syntax, match(records));
            }
            window.skipTo(records.record().position());
        }
        return CsvLayout.ofNothing(request, syntax);
    }

    /** Tries every line, not every record, so that a lone quote in a title does no harm. */
    private @Nullable Candidate search(CsvBlock head) {
        Candidate best = null;
        int position = head.from();
        for (int lines = 0; lines <= MAX_TITLE_LINES && position < head.to(); lines++) {
            Candidate candidate = bestAt(head, position);
            if (candidate != null && (best == null || LIKELIHOOD.compare(candidate, best) > 0)) {
                best = candidate;
            }
            if (best != null && (best.isHeader() || declaredCount() == 0)) {
                break;
            }
            position = nextLine(head, position);
        }
        return best;
    }

    /** Null for a line that is empty under some syntax. */
    private @Nullable Candidate bestAt(CsvBlock head, int position) {
        long declaredCount = declaredCount();
        List<Candidate> candidates = new ArrayList<>();
        for (CsvSyntax syntax : syntaxes) {
            CsvTokenizer record = head.tokenize(syntax, request.limits(), position);
            if (!record.next() || record.isEmpty() || record.isSpace()) {
                return null;
            }
            ColumnMatching matching = ColumnMatching.attempt(request, names(record, unnamedCount()));
            Candidate candidate = new Candidate(position, new CsvLayout(syntax, matching));
            if (declaredCount > 0 && matching.matchedCount() == declaredCount) {
                return candidate;
            }
            candidates.add(candidate);
        }
        return Collections.max(
                candidates,
                LIKELIHOOD.thenComparingInt(
                        candidate -> candidate.layout().matching().fieldCount()));
    }

    private long declaredCount() {
        return request.columns().stream().filter(Column::isInFiles).count();
    }

    /** Rows above a header, as when files were joined, must not vanish as titles. */
    private void requireOnlyTitlesAbove(CsvBlock head, Candidate header) {
        CsvLayout layout = header.layout();
        for (int position = head.from(); position < header.position(); position = nextLine(head, position)) {
            CsvTokenizer record = head.tokenize(layout.syntax(), request.limits(), position);
            if (record.next() && hasTypedValues(record, layout) && CsvRows.isRow(request, layout, record)) {
                long headerLine = head.lineAt(header.position());
                throw request.failure(
                        ErrorCode.BAD_FILE,
                        head.lineAt(position),
                        null,
                        "it reads as a row, but the header is in line %d; if it is a title, set csv.skipRows to %d"
                                .formatted(headerLine, headerLine - 1));
            }
        }
    }

    /** Any title would do as a row of strings, or of one value. */
    private boolean hasTypedValues(CsvTokenizer record, CsvLayout layout) {
        List<Column> columns = request.columns();
        return record.filledCount() > 1
                && record.filledCount() <= request.limits().maxColumns()
                && IntStream.range(0, columns.size())
                        .filter(column -> columns.get(column).type() != ColumnType.STRING)
                        .map(layout.matching()::fieldOf)
                        .anyMatch(field -> field != ColumnMatching.ABSENT
                                && field < record.count()
                                && record.end(field) > record.start(field));
    }

    private ColumnMatching match(CsvRecords header) {
        ColumnMatching matching = ColumnMatching.attempt(request, names(header.record(), unnamedCount()));
        matching.requireComplete(
                header.line(),
                matching.matchedCount() > 0
                        ? ""
                        : ". If that is not its header, set csv.delimiter, csv.skipRows or csv.header");
        return matching;
    }

    /** Empty fields at the end of a header are padding, unless a column is declared for them. */
    private int unnamedCount() {
        return request.columns().stream()
                .filter(column -> column.isInFiles() && column.sourceName().startsWith(UNNAMED))
                .map(column -> UNNAMED_FIELD.matcher(column.sourceName()))
                .filter(Matcher::matches)
                .mapToInt(name -> Integer.parseInt(name.group(1)))
                .filter(field -> field <= request.limits().maxColumns())
                .max()
                .orElse(0);
    }

    /** With names for empty fields at the end too, as far as the record has them and they are wanted. */
    static List<String> names(CsvTokenizer record, int wanted) {
        return padded(names(record), Math.min(wanted, record.count()));
    }

    static List<String> padded(List<String> names, int count) {
        return Stream.concat(
                        names.stream(), IntStream.range(names.size(), count).mapToObj(field -> UNNAMED + (field + 1)))
                .toList();
    }

    static List<String> names(CsvTokenizer record) {
        List<String> names = record.values();
        while (!names.isEmpty() && names.get(names.size() - 1).isBlank()) {
            names.remove(names.size() - 1);
        }
        for (int field = 0; field < names.size(); field++) {
            String name = names.get(field).replace("\0", "");
            names.set(field, name.isBlank() ? UNNAMED + (field + 1) : name);
        }
        return names;
    }

    private static int nextLine(CsvBlock head, int position) {
        int lineEnd = Bytes.indexOfLineEnd(head.text(), position, head.to());
        return lineEnd < head.to() ? Bytes.afterLineEnd(head.text(), lineEnd, head.to()) : lineEnd;
    }
}
