package dev.highwater.format.csv;

import dev.highwater.format.CsvHints;
import dev.highwater.format.Format;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.text.BlockPart;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.Limits;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** CSV. Where its columns are not known, a file is taken to have the syntax that makes its records most alike. */
public final class CsvFormat implements Format {

    private static final Pattern NUMBER_WITH_COMMA = Pattern.compile("[+-]?[\\d.]+(,\\d+)?");

    @Override
    public OpenFile open(ReadRequest request) {
        return CsvFile.open(request, BlockPart.USUAL_BYTES);
    }

    @Override
    public CsvOutline outline(UndefinedFile source) {
        TextEncoding encoding = TextEncoding.of(source);
        CsvHints hints = source.hints();
        CsvDialect dialect = new CsvDialect(
                hints.delimiter(), true, '"', null, false, encoding.charset(), hints.skipRows(), List.of(), null);
        CsvStyle style;
        CsvGrid grid;
        try (CsvWindow window =
                new CsvWindow(source.request(dialect, List.of()), BlockPart.USUAL_BYTES, ReadingMemory.HEAP::claim)) {
            List<CsvSyntax> syntaxes = window.start(dialect);
            CsvBlock head = window.peek();
            byte delimiter = delimiterOf(head, syntaxes, source.limits());
            style = new CsvStyleFinder(head, delimiter, source.limits()).find();
            grid = CsvGrid.of(head, style.syntax(delimiter), source.limits());
        }
        CsvHeading heading = CsvHeading.of(grid, hints);
        char delimiter = (char) grid.syntax().delimiter();
        return new CsvOutline(
                source,
                heading.names(),
                heading.fieldCount(),
                heading.names().size() <= 1 && delimiter == ',' ? null : delimiter,
                style,
                encoding,
                heading.titleLines(),
                heading.header(),
                grid.isRegular());
    }

    private static byte delimiterOf(CsvBlock head, List<CsvSyntax> syntaxes, Limits limits) {
        List<CsvGrid> plain = syntaxes.stream()
                .map(syntax -> CsvGrid.of(head, syntax, limits))
                .toList();
        CsvGrid best = Collections.max(plain, CsvGrid.LIKELIHOOD);
        if (best.agreement() <= 1 && plain.stream().anyMatch(grid -> grid.faultCount() > 0)) {
            // A stray quote may have swallowed the records that would show the delimiter.
            best = Stream.concat(
                            Stream.of(best),
                            syntaxes.stream()
                                    .map(syntax -> CsvGrid.of(
                                            head,
                                            new CsvSyntax(syntax.delimiter(), CsvSyntax.NO_QUOTE, CsvSyntax.NO_QUOTE),
                                            limits)))
                    .max(CsvGrid.LIKELIHOOD)
                    .orElseThrow();
        }
        if (best.agreement() == 0 || isOneColumnOfNumbers(best)) {
            best = plain.stream().filter(CsvGrid::isOneColumn).findFirst().orElse(best);
        }
        return best.syntax().delimiter();
    }

    /** Decimal commas under one name would otherwise pass for two columns under a title. */
    private static boolean isOneColumnOfNumbers(CsvGrid grid) {
        return grid.syntax().delimiter() == ','
                && grid.lines().get(0).count() == 1
                && grid.lines().stream()
                        .skip(1)
                        .allMatch(line -> NUMBER_WITH_COMMA
                                .matcher(String.join(",", line.values()))
                                .matches());
    }
}
