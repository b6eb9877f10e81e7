package dev.highwater.format.csv;

import dev.highwater.format.text.BlockPart;
import dev.highwater.format.value.Bytes;
import dev.highwater.model.Limits;
import java.util.stream.IntStream;

/**
 * Counts of all the records in a file's first block under one syntax. One stray quote can lie anywhere.
 *
 * @param quoted records with quoted fields, all in order, on one line
 * @param spanning the same on several lines
 * @param faulty records with a quote that is not closed, or that has text after it
 * @param withTail those of the second kind
 * @param escaping records with a quote or an escape within a quoted field
 * @param isRegular whether they all have the same number of fields, more than one, below any titles
 */
record CsvCensus(int records, int quoted, int spanning, int faulty, int withTail, int escaping, boolean isRegular) {

    static CsvCensus of(CsvBlock head, CsvSyntax syntax, Limits limits) {
        CsvTokenizer record = head.tokenize(syntax, limits, head.from());
        boolean mayGoOn = head.to() - head.from() >= BlockPart.USUAL_BYTES;
        int records = 0;
        int quoted = 0;
        int spanning = 0;
        int faulty = 0;
        int withTail = 0;
        int escaping = 0;
        int fields = 1;
        boolean isRegular = true;
        while (record.next() && !(mayGoOn && record.position() == head.to())) {
            if (record.isEmpty() || record.isSpace()) {
                continue;
            }
            records++;
            isRegular &= fields == 1 || record.count() == fields;
            fields = record.count();
            if (record.unclosedQuote() != CsvTokenizer.NONE || record.fieldWithTail() != CsvTokenizer.NONE) {
                faulty++;
                withTail += record.fieldWithTail() == CsvTokenizer.NONE ? 0 : 1;
            } else if (IntStream.range(0, Math.min(fields, limits.maxColumns())).anyMatch(record::isQuoted)) {
                boolean spans = Bytes.indexOfLineEnd(head.text(), record.recordStart(), record.recordEnd())
                        < record.recordEnd();
                spanning += spans ? 1 : 0;
                quoted += spans ? 0 : 1;
                escaping += IntStream.range(0, Math.min(fields, limits.maxColumns()))
                                .anyMatch(field -> record.isQuoted(field) && record.isEscaped(field))
                        ? 1
                        : 0;
            }
        }
        return new CsvCensus(records, quoted, spanning, faulty, withTail, escaping, isRegular && fields > 1);
    }
}
