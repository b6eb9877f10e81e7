package dev.highwater.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DefinitionFilesTest extends FilesTest {

    private static final String SHOP = """
            source:
              name: shop
              storage:
                type: folder
                path: /lake/café
            tables:
              - name: orders
                columns:
                  - {name: id, type: integer}
                  - name: total
                    type: decimal
            """;

    @Test
    void putsTogetherWhatAllFilesSayAboutEachSource() throws IOException {
        write("defs/b.yml", SHOP + "---\n");
        write("defs/a.yaml", "source: crm\n---\nsource: shop\ntables: [{name: first}]");
        write("defs/more/c.YAML", "source: shop\ntables: [{name: nested}]");
        write("defs/.hidden.yaml", "}");
        write("defs/.git/config.yaml", "}");
        write("defs/README.md", "}");

        List<SourceFiles> sources =
                readPaths("source: shop\ntables: [{name: piped}]", "defs", "./defs/b.yml", "-", "-");

        assertThat(sources).extracting(SourceFiles::name).containsExactly("crm", "shop");
        assertThat(sources.get(0).source()).isEmpty();
        assertThat(sources.get(0).tables()).isEmpty();
        SourceFiles shop = sources.get(1);
        assertThat(shop.source().orElseThrow().at("/storage/path").asString()).isEqualTo("/lake/café");
        assertThat(shop.tables())
                .extracting(table -> table.get("name").asString())
                .containsExactly("first", "orders", "nested", "piped");
        assertThat(shop.placeOf("tables[2].name")).isEqualTo("defs/more/c.YAML:2");
        assertThat(shop.placeOf("source.name")).isEqualTo("defs/b.yml:2");
        assertThat(sources.get(0).placeOf("source")).isEqualTo("defs/a.yaml:1");
    }

    @ParameterizedTest
    @CsvSource({
        "source, 1",
        "source.storage.path, 5",
        "source.storage.auth.key, 3",
        "tables[0], 7",
        "tables[0].input.root, 7",
        "tables[0].columns, 8",
        "tables[0].columns[0].type, 9",
        "tables[0].columns[1].type, 11",
        "tables[0].columns[1].scale, 10",
        "tables[0].columns[2], 8",
        "tables[1].name, 1",
        "otherTables, 1"
    })
    void placesAFieldOrItsNearestParent(String field, int line) {
        assertThat(read(SHOP).placeOf(field)).isEqualTo("<stdin>:" + line);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "no",
                "on",
                "010",
                "1.10",
                "2024-01-01",
                "1e3",
                "~",
                "NULL",
                "true",
                "0x1F",
                "1_000",
                ".inf",
                "12:30"
            })
    void keepsTextAsItIsWritten(String text) {
        JsonNode table = table("{name: @, csv: {nullValues: [@]}, input: {pattern: @}}".replace("@", text));

        assertThat(table).isEqualTo(json("""
                {"name": "@", "csv": {"nullValues": ["@"]}, "input": {"pattern": "@"}}""".replace("@", text)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {csv: {header: False, skipRows: 2}}          | {"csv":{"header":false,"skipRows":2}}
            {csv: {header: no, skipRows: 010}}           | {"csv":{"header":"no","skipRows":"010"}}
            {csv: {header: 'true', skipRows: '2'}}       | {"csv":{"header":"true","skipRows":"2"}}
            {lastUpdated: null, csv: , loadedAt: 'null'} | {"lastUpdated":null,"csv":null,"loadedAt":"null"}
            {csv: {nullValues: [null, '']}}              | {"csv":{"nullValues":["null",""]}}
            {maxBadPercent: 1e-2, maxDeletePercent: 5.0} | {"maxBadPercent":0.01,"maxDeletePercent":5.0}
            {filter: [{value: [1.10, 010, no, 1e3, -0, true, True, ~, '7']}]} | {"filter":[{"value":[1.10,"010","no","1e3","-0",true,"True","~","7"]}]}
            {filter: [{value: 123456789012345678901234567890}]} | {"filter":[{"value":123456789012345678901234567890}]}
            {input: {operation: {upsert: [null, NULL, 0]}}} | {"input":{"operation":{"upsert":[null,"NULL",0]}}}
            {columns: [{default: 1e3}, {default: {a: [1e3, no]}}]} | {"columns":[{"default":"1e3"},{"default":{"a":[1E+3,"no"]}}]}
            {columns: [{default: !!str 5}, {default: !!float 1e3}]} | {"columns":[{"default":"5"},{"default":1E+3}]}
            {unknown: {a: 1}}                            | {"unknown":{"a":1}}
            """)
    void letsTheFieldDecideTheType(String yaml, String json) {
        assertThat(table(yaml)).hasToString(json);
    }

    @Test
    void expandsVariablesOnceAndAfterParsing() {
        environment.putAll(
                Map.of("N", "4", "ON", "true", "SHAPE", "a: [b]\n# ${N} $$ \\1", "EMPTY", "", "NULL", "null"));

        JsonNode source = read("""
                source:
                  name: ${UNSET:-shop}
                  storage:
                    account: ${N}
                    container: ${SHAPE}
                    bucket: $${N} $$${N} ^a$ $N $
                    region: ${EMPTY}|${EMPTY:-$$x}|${N:-9}|${UNSET:-}
                    path: ${NULL}
                  partitionedCompute: {enabled: "${ON}", maxParallelism: "${N}"}
                  ${N}: key
                x-unused: ${UNSET}
                """).source().orElseThrow();

        assertThat(source).isEqualTo(json("""
                {"name": "shop",
                 "storage": {"account": "4", "container": "a: [b]\\n# ${N} $$ \\\\1", "bucket": "${N} $4 ^a$ $N $",
                             "region": "|$x|4|", "path": "null"},
                 "partitionedCompute": {"enabled": true, "maxParallelism": 4}, "${N}": "key"}"""));
    }

    @Test
    void writesOutAliasesAndMergeKeys() {
        SourceFiles shop = read("""
                x-id: &id {name: id, type: integer}
                x-keyed: &keyed {primaryKey: [id], timeZone: UTC}
                x-base: &base
                  <<: *keyed
                  timeZone: CET
                  lastUpdated: &time 010
                source: shop
                tables:
                  - <<: [*base, {timeZone: EST, loadedAt: *time}]
                    name: a
                    columns: [*id, {<<: *id, name: other}]
                  - {name: b, primaryKey: null, <<: *keyed}
                """);

        assertThat(List.<JsonNode>copyOf(shop.tables())).containsExactly(json("""
                {"name": "a", "columns": [{"name": "id", "type": "integer"}, {"name": "other", "type": "integer"}],
                 "primaryKey": ["id"], "timeZone": "CET", "lastUpdated": "010", "loadedAt": "010"}"""), json("""
                {"name": "b", "primaryKey": null, "timeZone": "UTC"}"""));
        assertThat(shop.placeOf("tables[0].timeZone")).isEqualTo("<stdin>:5");
    }

    @Test
    void takesAnAnchorForHundredsOfTables() {
        String tables = IntStream.range(0, 500)
                .mapToObj("  - {<<: *base, name: t%d}\n"::formatted)
                .collect(Collectors.joining());

        assertThat(read("x-base: &base {primaryKey: [id]}\nsource: shop\ntables:\n" + tables)
                        .tables())
                .hasSize(500)
                .allMatch(table -> table.at("/primaryKey/0").asString().equals("id"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[*a%1$d, *a%1$d]", "{<<: [*a%1$d, *a%1$d]}"})
    void boundsWhatAliasesStandFor(String doubling) {
        String anchors = IntStream.range(0, 60)
                .mapToObj(i -> "x-%d: &a%1$d %s\n".formatted(i + 1, doubling.formatted(i)))
                .collect(Collectors.joining());

        assertThat(faults(
                        "x-0: &a0 {a: %s}\n%ssource: shop\ntables: [{csv: *a60}]".formatted("b".repeat(1000), anchors)))
                .singleElement()
                .asString()
                .contains("over the limit of 1000000 keys and values");
    }

    @Test
    void countsEntriesEachTimeTheyAreMerged() {
        String keys = IntStream.range(0, 6000).mapToObj("k%d: 1"::formatted).collect(Collectors.joining(", "));

        assertThat(faults("source: shop\ntables: [%s{%s}%s]".formatted("{<<: ".repeat(200), keys, "}".repeat(200))))
                .singleElement()
                .asString()
                .contains("over the limit of 1000000 keys and values");
    }

    @Test
    void boundsDepth() {
        for (String table : List.of("&a {csv: *a}", "&a {<<: *a}", "[".repeat(5000))) {
            assertThat(faults("source: shop\ntables:\n  - " + table))
                    .singleElement()
                    .asString()
                    .startsWith("<stdin>:3: is nested over");
        }
    }

    @Test
    void reportsAllFaultsAtOnce() throws IOException {
        write("a.yaml", SHOP);
        write("b.yaml", """
                source: {name: shop}
                table: []
                tables:
                  - name: orders
                    fullRefresh: {}
                    timeZone: ${ZONE}
                    timeZone: UTC
                  - orders
                ---
                tables: {name: x}
                ---
                source: {storage: {}}
                ---
                - source
                """);
        write("empty.yaml", "# Nothing yet\n");
        write("large.yaml", "#".repeat((8 << 20) + 1));
        Files.createDirectory(folder.resolve("none"));

        assertThat(faultsOfPaths("", "a.yaml", "b.yaml", "empty.yaml", "large.yaml", "none", "missing.yaml", ""))
                .containsExactly(
                        "b.yaml:2: the key table is not known here. A document has source, tables, and keys that start with x-",
                        "b.yaml:1: the source shop is already defined at a.yaml:1. Write its name alone here",
                        "b.yaml:7: the key timeZone is already given on line 6",
                        "b.yaml:6: the variable ZONE is not set",
                        "b.yaml:5: fullRefresh is no part of a definition. Ask for it with apply --full-refresh",
                        "b.yaml:8: a table must be a mapping with name, input and columns",
                        "b.yaml:4: the table orders of shop is already defined at a.yaml:7",
                        "b.yaml:10: source is required: a source's definition, or its name",
                        "b.yaml:10: tables must be a list, with a - before each table",
                        "b.yaml:12: the source needs a name",
                        "b.yaml:14: a document must be a mapping with source and tables",
                        "empty.yaml: is empty",
                        "large.yaml: is over the limit of 8 MB. Spread its tables over several files",
                        "none: has no *.yaml or *.yml file",
                        "missing.yaml: there is no such file or folder",
                        "\"\": is no path. Write . for the working folder");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            key: {a: ${S3CR3T}/b}        | must be in quotes, as in "${NAME}"
            key: [${S3CR3T}]             | must be in quotes, as in "${NAME}"
            key: *S3CR3T                 | alias without an anchor
            key: &S3CR3T                 | a value is missing
            key: #S3CR3T                 | a value is missing
            `key: |`                     | a value is missing
            key: {a: S3,CR3T}            | a value is missing
            key:\u00A0S3CR3T             | no-break space
            key: !S3CR3T                 | starts with ! in quotes
            key: !S3!CR3T x              | is not valid YAML
            key: !S3CR3T [a]             | no list or mapping takes
            key: "S3CR3T                 | column 8 opens a quote
            key: "\\xS3CR3T"             | starts no escape
            key: S3CR3T: x               | colon where no key can end
            key: @S3CR3T                 | is not valid YAML
            key: {S3CR3T}.csv            | Put a value that has one of
            key: {{S3CR3T}}              | a mapping as a key
            key: {S3CR3T: 1, S3CR3T: 2}  | a key is already given
            key: [S3CR3T}                | closing bracket
            key: ${S3CR3T                | For the text ${ write $${
            key: ${A:-S3CR3T/{*}.csv}    | without braces in the default
            key: ${BROKEN}               | BROKEN is not text in this locale
            key: S3CR3T\1x               | control character
            `\tkey: S3CR3T`              | has a tab
            S3CR3T                       | lacks a colon
            <<: S3CR3T                   | << takes a mapping
            """)
    void explainsAMistakeWithoutQuotingIt(String line, String advice) {
        environment.put("BROKEN", "S3CR3T\uFFFD");

        assertThat(faults("source:\n  name: shop\n  " + line + "\n"))
                .singleElement()
                .asString()
                .startsWith("<stdin>:3: ")
                .contains(advice)
                .doesNotContain("S3", "CR3T");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsFilesAsWindowsSavesThem(String charset) throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "\uFEFF" + SHOP.replace("\n", "\r\n"), Charset.forName(charset));

        SourceFiles shop = readPaths("", "a.yaml").get(0);

        assertThat(shop.source()).isEqualTo(read(SHOP).source());
        assertThat(shop.tables()).isEqualTo(read(SHOP).tables());
        assertThat(shop.placeOf("tables[0].columns[1].type")).isEqualTo("a.yaml:11");
    }

    @Test
    void namesAnEncodingAsTheCause() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), SHOP, StandardCharsets.ISO_8859_1);
        Files.writeString(folder.resolve("b.yaml"), "source: shop", StandardCharsets.UTF_16LE);

        assertThat(faultsOfPaths("", "."))
                .containsExactly(
                        "./a.yaml:5: is not UTF-8. Save the file as UTF-8",
                        "./b.yaml:1: has a zero byte, as UTF-16 without a byte order mark does. Save the file as UTF-8");
    }

    @Test
    void readsJson() {
        String table = "{\"name\":\"a\\/\\u00e9\\ud83d\\ude00\",\"lastUpdated\":null,\"csv\":{\"header\":true}}";

        SourceFiles shop = read("{\n\t\"source\": \"shop\",\n\t\"tables\": [\n\t\t" + table + "\n\t]\n}");

        assertThat((JsonNode) shop.tables().get(0)).isEqualTo(json(table));
    }

    private JsonNode table(String yaml) {
        return read("source: shop\ntables:\n  - " + yaml).tables().get(0);
    }

    private void write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, content);
    }
}
