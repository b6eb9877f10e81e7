package dev.highwater.format.csv;

import dev.highwater.format.Format;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.UndefinedFile;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.Limits;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** CSV. Where its columns are not known, a file is taken to have the syntax that makes its records most alike. */
public final class CsvFormat implements Format {

    private static final Pattern NUMBER_WITH_COMMA = Pattern.compile("[+-]?[\\d.]+(,\\d+)?");

    @Override
    public OpenFile open(ReadRequest request) {
        return CsvFile.open(request, CsvFile.BLOCK_BYTES);
    }

    @Override
    public CsvOutline outline(UndefinedFile source) {
        TextEncoding encoding = TextEncoding.of(source);
        CsvDialect dialect = new CsvDialect(null, true, '"', null, false, encoding.charset(), 0, List.of(), null);
        CsvGrid grid;
        try (CsvWindow window =
                new CsvWindow(source.request(dialect, List.of()), CsvFile.BLOCK_BYTES, ReadingMemory.HEAP::claim)) {
            List<CsvSyntax> syntaxes = window.start(dialect);
            grid = bestGrid(window.peek(), syntaxes, source.limits());
        }
        CsvHeading heading = CsvHeading.of(grid);
        CsvSyntax syntax = grid.syntax();
        return new CsvOutline(
                source,
                heading.names(),
                heading.names().size() <= 1 && syntax.delimiter() == ',' ? null : (char) syntax.delimiter(),
                (char) syntax.quote(),
                syntax.hasEscape() ? (char) syntax.escape() : null,
                encoding,
                heading.titleLines(),
                heading.header(),
                grid.isRegular());
    }

    private static CsvGrid bestGrid(CsvBlock head, List<CsvSyntax> syntaxes, Limits limits) {
        List<CsvGrid> plain = syntaxes.stream()
                .map(syntax -> CsvGrid.of(head, syntax, limits))
                .toList();
        CsvGrid best = Collections.max(plain, CsvGrid.LIKELIHOOD);
        if (best.agreement() == 0 || isOneColumnOfNumbers(best)) {
            best = plain.stream().filter(CsvGrid::isOneColumn).findFirst().orElse(best);
        }
        byte delimiter = best.syntax().delimiter();
        CsvGrid apostrophes = CsvGrid.of(head, new CsvSyntax(delimiter, (byte) '\'', (byte) '\''), limits);
        if (apostrophes.isQuotedCleanly() && best.quotedCount() == 0 && apostrophes.agreement() >= best.agreement()) {
            return apostrophes;
        }
        CsvGrid backslashes = CsvGrid.of(head, new CsvSyntax(delimiter, (byte) '"', (byte) '\\'), limits);
        return backslashes.faultCount() < best.faultCount() && backslashes.agreement() >= best.agreement()
                ? backslashes
                : best;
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
