package dev.highwater.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.csv.Sample;
import dev.highwater.format.json.JsonSample;
import dev.highwater.model.BadRow;
import dev.highwater.model.FileFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A JSON file is discovered and read, or refused. However it is cut into blocks, no two records share a line. */
final class JsonTarget implements Target {

    private static final String RECORD = "{'a':'x\\n\\u00e4}{','b':1.5e1,'c':{'d':[null,'2024-05-01']}}";
    private static final String WRAPPED = """
            {'schema':{'type':'struct','fields':[{'field':'a','type':'int64','name':'io.debezium.time.MicroTimestamp'},\
            {'field':'b','type':'bytes','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'}},\
            {'field':'c','type':'struct','name':'io.debezium.data.VariableScaleDecimal'}]},\
            'payload':{'a':1,'b':'MDk=','c':{'scale':1,'value':'AQ=='}}}
            """;
    private static final int SMALL_BLOCK_BYTES = 128;

    @Override
    public String name() {
        return "json";
    }

    @Override
    public List<byte[]> seeds(Path scratch) {
        return Stream.of(
                        (RECORD + "\nnull\r\n").repeat(6),
                        RECORD.repeat(6),
                        "[" + (RECORD + ",\n").repeat(6) + "null]",
                        RECORD.replace(",", ",\n ").repeat(4),
                        WRAPPED.repeat(3))
                .map(text -> text.replace('\'', '"').getBytes(UTF_8))
                .toList();
    }

    @Override
    public void check(byte[] input, Path scratch) {
        AnyFile.unlessRefused(() -> AnyFile.of(input, FileFormat.JSON).outline().sample());
        AnyFile.unlessRefused(
                () -> AnyFile.of(input, FileFormat.JSON).within("/c").outline().sample());

        Sample table = JsonSample.of(scratch, "a", "b;decimal", "c;json", "d;date;sourceName=/c/d/1")
                .limits(AnyFile.LIMITS);
        Optional<Sample.Result> whole = AnyFile.unlessRefused(() -> table.read(input));
        Optional<Sample.Result> inBlocks =
                AnyFile.unlessRefused(() -> table.blockBytes(SMALL_BLOCK_BYTES).read(input));
        Stream.concat(whole.stream(), inBlocks.stream()).forEach(read -> {
            assertThat(read.lines()).isSorted();
            assertThat(Stream.concat(
                            read.lines().stream(), read.badRows().stream().map(BadRow::line)))
                    .doesNotHaveDuplicates();
        });
        if (whole.isPresent() && inBlocks.isPresent()) {
            assertThat(records(inBlocks.get())).isEqualTo(records(whole.get()));
        }
    }

    private static int records(Sample.Result read) {
        return read.rows().size() + read.badRows().size();
    }
}
