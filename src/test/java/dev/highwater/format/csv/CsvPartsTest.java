package dev.highwater.format.csv;

import static dev.highwater.testing.Packed.pack;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.OpenFile;
import dev.highwater.format.Seeded;
import dev.highwater.format.compression.Compression;
import dev.highwater.model.HighwaterException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvPartsTest {

    private static final String[] PIECES = {"a", "bcdefghij", "é", " ", ",", "\"", "\\", "\n", "\r", "\r\n"};

    @TempDir
    Path folder;

    @Test
    void writtenValuesComeBackWithTheirLinesAtAnyBlockSize() {
        Seeded.check(random -> {
            for (int round = 0; round < 100; round++) {
                boolean escapes = random.nextBoolean();
                StringBuilder content = new StringBuilder("n,a,b\n");
                List<String> rows = new ArrayList<>();
                List<Long> lines = new ArrayList<>();
                for (int n = 0; n < 60; n++) {
                    String a = Seeded.mix(random, 8, PIECES);
                    String b = Seeded.mix(random, random.nextInt(20) == 0 ? 400 : 3, PIECES);
                    rows.add(n + "|" + a + "|" + b);
                    lines.add(content.toString().lines().count() + 1);
                    content.append(n + "," + written(a, escapes) + "," + written(b, escapes));
                    content.append(Seeded.oneOf(random, "\n", "\r\n", "\r", "\n\n", "\n,,\r\n"));
                }
                Sample.Result result = new Sample(folder, "n;integer", "a", "b")
                        .escape(escapes ? Character.valueOf('\\') : null)
                        .blockBytes(1 + random.nextInt(600))
                        .read(content.toString());

                assertThat(result.rows()).isEqualTo(rows);
                assertThat(result.lines()).isEqualTo(lines);
            }
        });
    }

    @Test
    void theFastScanFindsTheTokenizersBoundariesInAnyText() {
        Seeded.check(random -> {
            for (int round = 0; round < 20_000; round++) {
                byte quote = random.nextInt(4) == 0 ? CsvSyntax.NO_QUOTE : (byte) '"';
                boolean escapes = random.nextBoolean();
                CsvSyntax syntax = new CsvSyntax(
                        (byte) ',', quote, escapes ? (byte) '\\' : quote, escapes && random.nextBoolean());
                byte[] text = (Seeded.mix(random, 40, PIECES) + "end").getBytes(UTF_8);
                int target = random.nextInt(text.length);

                CsvTokenizer records = new CsvTokenizer(syntax, 100, text, 0, text.length);
                int expected = 0;
                while (expected <= target && records.next()) {
                    expected = records.position();
                }
                CsvBoundary boundary = new CsvBoundary(syntax, 0, target);
                int found = boundary.find(text, random.nextInt(text.length));
                found = found == CsvBoundary.NOT_YET ? boundary.find(text, text.length) : found;

                assertThat(found)
                        .as(() -> HexFormat.of().formatHex(text) + " after " + target)
                        .isEqualTo(expected == text.length ? CsvBoundary.NOT_YET : expected);
            }
        });
    }

    @Test
    void malformedFilesHaveOneOutcomeAtAnyBlockSize() {
        Seeded.check(random -> {
            for (int round = 0; round < 300; round++) {
                String content = "a,b\n"
                        + Seeded.mix(random, 200, "x,y\n", "\"p\",", "q\"", "\"s\nt\",u\r", "\\", ",", "\r\n", "word");
                Sample table =
                        new Sample(folder, "a", "b").escape(random.nextBoolean() ? Character.valueOf('\\') : null);
                Object whole = outcome(table, content);

                assertThat(outcome(table.blockBytes(1 + random.nextInt(300)), content))
                        .isEqualTo(whole);
            }
        });
    }

    @Test
    void threadsShareAGzipFileAndThePartsAddUpToItsSize() throws IOException {
        List<String> numbers =
                IntStream.range(0, 50_000).mapToObj(Integer::toString).toList();
        byte[] content = pack(Compression.GZIP, ("n\n" + String.join("\n", numbers)).getBytes(UTF_8));
        AtomicLong bytes = new AtomicLong();

        try (OpenFile file = new Sample(folder, "n;integer").blockBytes(1000).open(content)) {
            Supplier<Sample.Result> reader = () -> {
                Sample.Result result = Sample.emptyResult();
                for (OpenFile.Part part = file.nextPart(); part != null; part = file.nextPart()) {
                    bytes.addAndGet(part.bytes());
                    part.read(Sample.sinkInto(result));
                }
                return result;
            };
            List<CompletableFuture<Sample.Result>> readers = Stream.generate(
                            () -> CompletableFuture.supplyAsync(reader, task -> new Thread(task).start()))
                    .limit(4)
                    .toList();
            Map<Long, String> byLine = new TreeMap<>();
            readers.stream()
                    .map(CompletableFuture::join)
                    .forEach(result -> IntStream.range(0, result.rows().size())
                            .forEach(i -> byLine.merge(
                                    result.lines().get(i), result.rows().get(i), String::concat)));

            assertThat(List.copyOf(byLine.values())).isEqualTo(numbers);
        }
        assertThat(bytes).hasValue(content.length);
    }

    private static Object outcome(Sample table, String content) {
        try {
            return table.read(content);
        } catch (HighwaterException e) {
            return e.failure();
        }
    }

    private static String written(String value, boolean escapes) {
        if (escapes && !value.isEmpty() && value.length() % 2 == 0 && !value.endsWith("\r")) {
            return value.replaceAll("\r\n|[,\"\\\\\r\n]", "\\\\$0");
        }
        if (!escapes && value.matches("[^\",\r\n][^,\r\n]*")) {
            return value;
        }
        return '"' + (escapes ? value.replaceAll("[\"\\\\]", "\\\\$0") : value.replace("\"", "\"\"")) + '"';
    }
}
