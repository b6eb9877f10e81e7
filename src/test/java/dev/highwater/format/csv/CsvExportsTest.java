package dev.highwater.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.Seeded;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text as databases export it. */
class CsvExportsTest {
    @TempDir
    Path folder;

    private Sample pairs() {
        return new Sample(folder, "n;integer", "text");
    }

    @Test
    void inAFileThatQuotesNothingAQuoteIsText() {
        String content = "n\ttext\n1\t\"open\n2\t12\"\n3\t\"\"\n";

        assertThat(pairs().quote(null).rows(content)).containsExactly("1|\"open", "2|12\"", "3|\"\"");
    }

    @Test
    void withoutQuotesAnUndecodableByteIsStillNamed() {
        byte[] content = {'n', ',', 't', 'e', 'x', 't', '\n', '1', ',', (byte) 0xFF, 'a', '\n'};

        assertThat(pairs().quote(null).failure(content).message()).contains("0xFF", "csv.encoding");
    }

    @Test
    void strayQuotesPointToTheSetting() {
        assertThat(pairs().failure("n\ttext\n1\t\"open\n").message()).contains("csv.quote to \"\"");
        assertThat(pairs().badRow("n\ttext\n1\t\"a\" b\n").reason()).contains("csv.quote to \"\"");
    }

    @Test
    void theTextFormHasEscapesNullsAndEmptyStrings() {
        String content = """
                1\ta\\nb\\tc\\\\n
                2\t\\N
                3\t\\\\N
                4\t
                5\t"quoted", \\101\\x42\\xg\\q
                6\t\\b\\f\\r\\v\\Z
                \\.
                """;

        assertThat(pairs().backslashEscapes().withoutHeader().rows(content))
                .containsExactly("1|a\nb\tc\\n", "2|null", "3|\\N", "4|", "5|\"quoted\", ABxgq", "6|\b\f\r\013\032");
    }

    @Test
    void inTheTextFormEmptyStringsAloneAreARow() {
        assertThat(new Sample(folder, "a", "b")
                        .backslashEscapes()
                        .withoutHeader()
                        .delimiter('\t')
                        .rows("\t\n\nx\ty\n"))
                .containsExactly("|", "x|y");
        assertThat(new Sample(folder, "a").backslashEscapes().withoutHeader().rows("\nx\n\n"))
                .containsExactly("", "x", "");
    }

    @Test
    void mySqlWritesByteZeroBeforeDigitsAndMayQuote() {
        Sample table = new Sample(folder, "n;integer", "text;string;stripNul")
                .backslashEscapes()
                .quote('"');

        assertThat(table.rows("n,text\n1,\"\\012\"\n2,\"a,\\\"b\\\"\"\n3,\\N\n"))
                .containsExactly("1|12", "2|a,\"b\"", "3|null");
    }

    @Test
    void whatEitherDatabaseWritesComesBackWithItsLinesAtAnyBlockSize() {
        Seeded.check(random -> {
            for (int round = 0; round < 50; round++) {
                boolean isMySql = random.nextBoolean();
                StringBuilder content = new StringBuilder();
                List<String> rows = new ArrayList<>();
                List<Long> lines = new ArrayList<>();
                for (int n = 0; n < 60; n++) {
                    String text = Seeded.mix(random, 12, "N", "é", "\"", "\\", "\t", "\n", "\r", "\r\n", ".", "12");
                    String escaped = text.replace("\\", "\\\\");
                    rows.add(text + "|" + n);
                    lines.add(content.toString().lines().count() + 1);
                    content.append(
                            isMySql
                                    ? escaped.replace("\t", "\\\t").replace("\n", "\\\n")
                                    : escaped.replace("\t", "\\t")
                                            .replace("\n", "\\n")
                                            .replace("\r", "\\r"));
                    content.append("\t" + n + "\n");
                }

                Sample.Result result = new Sample(folder, "text", "n;integer")
                        .backslashEscapes()
                        .withoutHeader()
                        .blockBytes(1 + random.nextInt(600))
                        .read(content.toString());

                assertThat(result.rows()).isEqualTo(rows);
                assertThat(result.lines()).isEqualTo(lines);
            }
        });
    }

    @Test
    void aQuotedNullMarkerIsNullOnlyWhereItIsNoValue() {
        Sample table = new Sample(folder, "at;datetime", "n;integer;default=7", "text").nullValues("NULL", "-1");

        assertThat(table.rows("at,n,text\n\"NULL\",\"NULL\",\"NULL\"\nNULL,\"-1\",NULL\n"))
                .containsExactly("null|7|NULL", "null|-1|null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "\\N", "n/a", "#N/A", "<NA>", "None", "-", "0000-00-00 00:00:00"})
    void anErrorOnALikelyNullMarkerNamesTheSetting(String marker) {
        for (String type : List.of("integer", "datetime", "boolean", "guid")) {
            assertThat(new Sample(folder, "a;" + type, "b")
                            .badRow("a,b\n" + marker + ",x\n")
                            .reason())
                    .endsWith("add it to csv.nullValues")
                    .doesNotContain("datePattern");
        }
    }

    @Test
    void otherBadValuesKeepTheirOwnAdvice() {
        assertThat(new Sample(folder, "a;date").badRow("a\nsoon\n").reason())
                .contains("datePattern")
                .doesNotContain("nullValues");
    }
}
