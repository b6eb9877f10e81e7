package dev.highwater.format.csv;

import dev.highwater.format.FileOutline;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.infer.FileSample;
import dev.highwater.model.CsvDialect;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one CSV file appears to be written.
 *
 * @param fieldCount of its records, if the first is no header
 * @param delimiter null where the file has one column, and so shows none
 * @param titleLines the lines above the header or the first row, if there is a title among them
 * @param looksLikeTable whether its first records all have the same number of fields, and more than one
 */
public record CsvOutline(
        UndefinedFile source,
        List<String> names,
        int fieldCount,
        @Nullable Character delimiter,
        CsvStyle style,
        TextEncoding encoding,
        int titleLines,
        Header header,
        boolean looksLikeTable)
        implements FileOutline {

    public enum Header {
        /** The first line has names where the others have numbers, dates or the like. */
        PRESENT,
        /** Nothing tells the first line from the others, and most files have a header. */
        ASSUMED,
        ABSENT
    }

    static List<String> positionalNames(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(field -> "column_" + field)
                .toList();
    }

    @Override
    public FileSample sample() {
        return CsvSampler.sample(this);
    }

    @Override
    public FileOutline sharingColumnsWith(FileOutline other) {
        return other instanceof CsvOutline like && like.names.equals(names)
                ? new CsvOutline(
                        source, like.names, fieldCount, delimiter, style, encoding, titleLines, header, looksLikeTable)
                : this;
    }

    @Override
    public boolean isNamed() {
        return header != Header.ABSENT;
    }

    @Override
    public boolean isSurelyNamed() {
        return header == Header.PRESENT;
    }

    @Override
    public CsvOutline withoutHeader() {
        List<String> positions = positionalNames(fieldCount);
        return new CsvOutline(
                source, positions, fieldCount, delimiter, style, encoding, titleLines, Header.ABSENT, looksLikeTable);
    }

    @Override
    public boolean goesWith(FileOutline other) {
        return !(other instanceof CsvOutline csv) || encoding.goesWith(csv.encoding);
    }

    CsvDialect dialect() {
        return new CsvDialect(
                delimiter,
                isNamed(),
                style.quote(),
                style.escape(),
                style.isTextForm(),
                encoding.charset(),
                titleLines,
                List.of(),
                null);
    }
}
