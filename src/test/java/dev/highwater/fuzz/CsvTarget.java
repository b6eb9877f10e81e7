package dev.highwater.fuzz;

import static dev.highwater.testing.Packed.pack;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.FileOutline;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.compression.Compression;
import dev.highwater.format.csv.Sample;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.format.infer.TypeGuess;
import dev.highwater.format.infer.TypeInference;
import dev.highwater.format.infer.ValueProfile;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A CSV file is discovered and read, or refused. Its rows do not depend on where it is cut into blocks. */
final class CsvTarget implements Target {

    private static final String PLAIN =
            "a,b,c\r\n" + "\"x,\"\"y\"\"\nz\",1.5,2024-05-01 10:00\r\n,,\n\\\",7,\r".repeat(8);
    private static final int SMALL_BLOCK_BYTES = 16;

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<byte[]> seeds(Path scratch) throws IOException {
        return List.of(
                PLAIN.getBytes(UTF_8),
                PLAIN.getBytes(UTF_16),
                pack(Compression.GZIP, PLAIN.getBytes(UTF_8)),
                pack(Compression.ZSTD, PLAIN.getBytes(UTF_8)),
                pack(Compression.BZIP2, PLAIN.getBytes(UTF_8)),
                pack(Compression.ZIP, PLAIN.getBytes(UTF_8)),
                "a,b,c\nx\\n\\101\\x4\r\\\n,\\N,infinity\n\\.\n".getBytes(UTF_8),
                "sep=;\nReport\n\na;b;c\nä;1.234,5;13/02/2024\nNULL;(3);01/02/2024\nTotal;;\n".getBytes(UTF_8),
                "1\t'x'\tyes\t{\"k\": [1]}\n2\t'y'\tno\t[]\n".getBytes(UTF_8));
    }

    @Override
    public void check(byte[] input, Path scratch) {
        UndefinedFile file = AnyFile.of(input, FileFormat.CSV);
        AnyFile.unlessRefused(() -> discover(file));
        List<Column> columns = List.of(Column.of("a", ColumnType.STRING), Column.of("b", ColumnType.DECIMAL));
        AnyFile.unlessRefused(() -> AnyFile.readHead(file.request(CsvDialect.DEFAULT, columns)));

        Sample table = new Sample(scratch, "a", "b;decimal;optional", "c;datetime;optional")
                .limits(AnyFile.LIMITS)
                .delimiter(',')
                .escape(input.length % 2 == 0 ? '"' : '\\')
                .encoding("UTF-8");
        if (input.length % 3 == 0) {
            table.backslashEscapes().quote(input.length % 2 == 0 ? null : '"');
        }
        Optional<Sample.Result> whole = AnyFile.unlessRefused(() -> table.read(input));
        Optional<Sample.Result> inBlocks =
                AnyFile.unlessRefused(() -> table.blockBytes(SMALL_BLOCK_BYTES).read(input));
        if (whole.isPresent() && inBlocks.isPresent()) {
            assertThat(inBlocks.get()).isEqualTo(whole.get());
        }
    }

    private static List<TypeGuess> discover(UndefinedFile file) {
        FileOutline outline = file.outline();
        if (outline.names().isEmpty()) {
            return List.of();
        }
        List<ValueProfile> profiles =
                outline.sample().columns().stream().map(SampledColumn::profile).toList();
        return profiles.stream().map(TypeInference.of(profiles, false)::guess).toList();
    }
}
