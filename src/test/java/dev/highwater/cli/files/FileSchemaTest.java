package dev.highwater.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Error;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.highwater.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSchemaTest extends FilesTest {

    private static final Schema SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(FileSchema.text());

    private static final String GOOD = """
            x-note: anything
            source:
              name: shop
              storage: {type: adls, account: 123, auth: {type: "${AUTH}", key: "${KEY}"}}
              partitionedCompute: {enabled: "${ON:-true}", maxParallelism: 4}
            tables:
              - name: orders
                input: {type: changes, pattern: [a.csv, b.csv], operation: {field: op, upsert: [I, null]}}
                csv: {nullValues: [NULL, 10]}
                columns:
                  - {name: id, type: integer, default: {a: [1]}}
                filter: [{column: id, op: in, value: [1, two]}]
                lastUpdated: null
                maxBadPercent: 0.5
            """;

    static List<Error> errorsOf(String yaml) {
        return SCHEMA.validate(yaml, InputFormat.YAML);
    }

    @Test
    void theManualHasTheSchemaThatTheCommandPrints() throws IOException {
        assertThat(Ran.here(Map.of(), folder, "", "schema").expect(0).out())
                .as("Renew it with: java -jar target/highwater.jar schema > docs/highwater.schema.json")
                .isEqualToNormalizingNewlines(Files.readString(Path.of("docs", "highwater.schema.json")));
    }

    @Test
    void takesGoodFiles() {
        assertThat(errorsOf(GOOD)).isEmpty();
        assertThat(errorsOf("source: shop\ntables:\n")).isEmpty();
    }

    @Test
    void theReaderTakesTheExamplesOfTheManual() throws IOException {
        environment.putAll(Map.of("LAKE", "/lake", "SHOP_STORAGE_KEY", "key"));
        List<String> examples = Pattern.compile("(?ms)^```yaml\\R(.*?)^```")
                .matcher(Files.readString(Path.of("docs", "definitions-in-git.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains("source:"))
                .toList();

        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            SourceFiles files = read(example);
            DefinitionWriter expanded = files.source()
                    .map(DefinitionWriter::defining)
                    .orElseGet(() -> DefinitionWriter.naming(files.name()));
            files.tables().forEach(table -> expanded.table(table, List.of()));
            assertThat(errorsOf(expanded.text())).isEmpty();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x-note:             | note:               | ''
            name: shop          | title: shop         | /source
            type: adls          | type: ftp           | /source/storage/type
            ${AUTH}             | $${AUTH}            | /source/storage/auth/type
            ${ON:-true}         | maybe               | /source/partitionedCompute/enabled
            maxParallelism: 4   | maxParallelism: 1.5 | /source/partitionedCompute/maxParallelism
            name: orders        | name: [orders]      | /tables/0/name
            type: integer,      | ''                  | /tables/0/columns/0
            type: integer       | type: int           | /tables/0/columns/0/type
            lastUpdated: null   | fullRefresh: {}     | /tables/0
            lastUpdated: null   | primaryKey: id      | /tables/0/primaryKey
            maxBadPercent: 0.5  | maxBadPercent: 5%   | /tables/0/maxBadPercent
            """)
    void refusesAMistakeWhereItLies(String right, String wrong, String place) {
        assertThat(errorsOf(GOOD.replace(right, wrong)))
                .extracting(error -> error.getInstanceLocation().toString())
                .containsOnly(place);
    }
}
