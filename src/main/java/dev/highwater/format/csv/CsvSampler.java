package dev.highwater.format.csv;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.infer.FileSample;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.format.text.BlockPart;
import dev.highwater.model.CsvDialect;
import java.util.List;

/** Samples a CSV file in the style that was found for it. Records that no table could take are left out. */
final class CsvSampler {

    private final CsvOutline outline;
    private final List<SampledColumn> columns;
    private int rows;
    private long bytes;

    private CsvSampler(CsvOutline outline) {
        this.outline = outline;
        columns = outline.names().stream()
                .map(name -> new SampledColumn(name, null))
                .toList();
    }

    static FileSample sample(CsvOutline outline) {
        CsvDialect dialect = outline.dialect();
        CsvSampler sampler = new CsvSampler(outline);
        ReadRequest request = outline.source().request(dialect, List.of());
        try (CsvWindow window = new CsvWindow(request, BlockPart.USUAL_BYTES, ReadingMemory.HEAP::claim)) {
            CsvSyntax syntax = window.start(dialect).get(0);
            for (CsvBlock block = window.take(syntax); block != null; ) {
                sampler.addAll(new CsvRecords(request, syntax, block), block);
                window.release(block);
                block = sampler.isFull() ? null : window.take(syntax);
            }
        }
        return new FileSample(sampler.columns, sampler.rows);
    }

    private void addAll(CsvRecords records, CsvBlock block) {
        CsvTokenizer record = records.record();
        while (!isFull() && records.next()) {
            if (isRow(record)) {
                add(record);
            }
        }
        bytes += block.to() - block.from();
    }

    private boolean isFull() {
        return FileSample.isEnough(rows, columns.size(), bytes);
    }

    private boolean isRow(CsvTokenizer record) {
        return !record.isSpace()
                && record.fieldWithTail() == CsvTokenizer.NONE
                && record.filledCount() <= columns.size()
                && !isHeader(record);
    }

    /** Where files were joined it comes again, and would make every column a string. */
    private boolean isHeader(CsvTokenizer record) {
        return outline.isNamed()
                && record.recordEnd() - record.recordStart() < BlockPart.USUAL_BYTES
                && CsvHeader.names(record, columns.size()).equals(outline.names());
    }

    private void add(CsvTokenizer record) {
        for (int field = 0; field < columns.size(); field++) {
            SampledColumn column = columns.get(field);
            if (field >= record.count()) {
                column.addLeftOff();
            } else if (record.isNull(field)) {
                column.addNull();
            } else {
                column.add(record.text(), record.start(field), record.end(field), record.isQuoted(field));
            }
        }
        rows++;
    }
}
