package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CdmDiscoveryTest extends DiscoveringTest {

    private static final String ATTRIBUTES = """
            hasAttributes: [{name: 'id', dataFormat: 'Int64', purpose: 'identifiedBy'}, {name: 'zip', dataFormat: 'String'},
                            {name: 'ModifiedOn', dataFormat: 'DateTime'}]""";
    private static final String FULL =
            "dataPartitionPatterns: [{rootLocation: 'C/FullData', regularExpression: '.+[.]csv$'}]";
    private static final String AT = ",2024-03-01T07:00:00Z";
    private static final String LATER = ",2024-03-02T07:00:00Z";

    @ParameterizedTest
    @CsvSource({"2024/03/02/08, (\\\\d{4})/(\\\\d{2})/(\\\\d{2})/(\\\\d{2}), ''", "2024/3/2, (.*)/(.*)/(.*), day"})
    void incrementalPartitionsGiveHourlyInputWithTheDeclaredNamesAndTypes(
            String folder, String expression, String period) {
        manifest(FULL + ", " + changes(expression, "Upsert"), ATTRIBUTES);
        assertThat(onlyTable(discover("")).at("/input/period").asString(""))
                .as("without files")
                .isEqualTo(period);
        write("m/C/FullData/1.csv", "1,10" + AT, "2,20" + AT);
        write("m/C/IncrementalData/" + folder + "/Upserts/1.csv", "3,30" + LATER);
        write("m/C/IncrementalData/" + folder + "/Deletes/1.csv", "1,10" + LATER);

        JsonNode found = discover("");

        JsonNode table = onlyTable(found);
        assertThat(Api.texts(found.path("producers"), "producer")).containsExactly("commonDataModel");
        assertThat(table.at("/input/period").asString("")).isEqualTo(period);
        assertThat(columns(table)).containsExactly("id integer", "zip string", "modified_on datetime");
        assertThat(loadAsText(table)).containsExactly("2|20|2024-03-01T07:00:00Z", "3|30|2024-03-02T07:00:00Z");
    }

    @Test
    void changesBesideFullDataAreReadThoughTheManifestLeavesThemOut() {
        manifest(FULL, ATTRIBUTES);
        write("m/C/FullData/1.csv", "id,zip,ModifiedOn", "1,10" + AT, "2,20" + AT);
        write("m/C/IncrementalData/2024/03/02/08/Deletes/1.csv", "1");

        assertThat(loadAsText(onlyTable(discover("m/default.manifest.cdm.json"))))
                .containsExactly("2|20|2024-03-01T07:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dataPartitionPatterns: [{rootLocation: 'C', globPattern: '*.csv'}]                  | C/1.csv C/old/2.csv | m/C/{*}.csv
            dataPartitionPatterns: [{rootLocation: 'local:/C/', globPattern: '/**/*.csv'}]      | C/1.csv             | m/C/{**}.csv
            dataPartitionPatterns: [{rootLocation: '', regularExpression: '/C/part-[0-9]+.csv'}] | C/part-1.csv C/x.csv | m/C/part-{*}.csv
            dataPartitions: [{location: 'C/1.csv'}]                                             | C/1.csv             | m/C/{*}.csv
            dataPartitions: [{location: './x/../C/1.csv'}]                                      | C/1.csv C/old.csv   | m/C/1.csv
            dataPartitions: [{location: '../data/1.csv'}]                                       | ../data/1.csv       | data/{*}.csv
            """)
    void fullPartitionsAloneAreOneSnapshot(String partitions, String files, String pattern) {
        manifest(partitions, ATTRIBUTES);
        Stream.of(files.split(" ", -1)).forEach(file -> write("m/" + file, "1,10" + AT));

        JsonNode table = discover("").path("tables").path(0);

        assertThat(table.path("input"))
                .isEqualTo(Api.json("{type: 'snapshots', format: 'csv', pattern: '%s'}".formatted(pattern)));
        assertThat(key(table)).containsExactly("id");
    }

    @Test
    void aDialectIsTakenOverAndSubManifestsAreFollowedOnce() {
        manifest("""
                dataPartitions: [{location: 'C/1.csv', exhibitsTraits: [{traitReference: 'is.partition.format.CSV',
                  arguments: [{name: 'columnHeaders', value: true}, {name: 'delimiter', value: ';'}]}]}]""", ATTRIBUTES);
        write("m/C/1.csv", "zip;id;ModifiedOn", "0,1;1;");
        json(
                "top/a.manifest.cdm.json",
                "subManifests: [{definition: 'a.manifest.cdm.json'}, {definition: '../m/default.manifest.cdm.json'}]");

        assertThat(loadAsText(onlyTable(discover("top")))).containsExactly("1|0,1|null");
        onlyTable(discover(""));
    }

    @Test
    void aDataflowsAddressIsLookedUpInTheSourceAndItsNewestSnapshotCounts() {
        json("flow/model.json", """
                entities: [{'$type': 'LocalEntity', name: 'My Sales', attributes: [{name: 'n', dataType: 'int64'}, {name: 'v', dataType: 'string'}],
                  partitions: [{location: 'https://lake.invalid/powerbi/flow/My%20Sales.csv.snapshots/My%20Sales.csv@snapshot=2024-03-02T07:00:00.1234567Z'}]}]""");
        write("flow/My Sales.csv.snapshots/My Sales.csv@snapshot=2024-03-01T07:00:00.7654321Z", "1,old");
        write("flow/My Sales.csv.snapshots/My Sales.csv@snapshot=2024-03-02T07:00:00.1234567Z", "1,new");

        assertThat(loadAsText(onlyTable(discover("")))).containsExactly("1|new");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dataPartitions: [{location: '../../1.csv'}]                                   | leads out of the source
            dataPartitions: [{location: 'https://lake.invalid/C/2.csv?sig=secret'}]       | addresses are never fetched
            dataPartitions: [{location: 'remote:/other/1.csv'}]                           | is not in the source
            dataPartitionPatterns: [{rootLocation: 'C', regularExpression: '(a)\\\\1'}]   | refers back
            dataPartitionPatterns: [{rootLocation: 'C', regularExpression: '((a{999}){999}){999}'}] | is too large
            dataPartitions: [{location: 'C/1.csv', specializedSchema: 'Old.cdm.json/C'}]  | a schema of their own
            dataPartitions: [{location: 'C/1.csv'}], entityPath: 'cdm:/core/C.cdm.json/C' | a document of the standard
            type: 'ReferencedEntity'                                                      | belongs to another manifest
            """)
    void whatCannotBeFollowedGivesANote(String declaration, String note) {
        manifest(declaration, ATTRIBUTES);
        write("m/C/1.csv", "1,10" + AT, "2,20" + AT);

        JsonNode found = discover("");

        assertThat(found.path("tables")).isEmpty();
        assertThat(notes(found)).contains(note).doesNotContain("secret");
    }

    @Test
    void anUnresolvedEntityGivesNoTableUnlessItsFilesNameTheirColumns() {
        String unresolved = "extendsEntity: 'Account', " + ATTRIBUTES;
        manifest("dataPartitions: [{location: 'C/1.csv'}]", unresolved);
        write("m/C/1.csv", "owner,id", "a,1", "b,2");
        JsonNode found = discover("");
        assertThat(found.path("tables")).isEmpty();
        assertThat(notes(found)).contains("it extends", "imports are not followed");

        manifest(
                "dataPartitions: [{location: 'C/1.csv', exhibitsTraits: [{traitReference: 'is.partition.format.CSV', arguments: ['true']}]}]",
                unresolved);
        assertThat(columns(onlyTable(discover("")))).containsExactly("owner string", "id integer");
    }

    @Test
    void changesThatHourlyInputWouldMisreadGiveNoTable() {
        write("m/C/FullData/1.csv", "1,10" + AT);
        write("m/C/IncrementalData/2024/03/02/08/Upserts/1.csv", "3,30" + LATER);

        for (String type : List.of("UpsertAndDelete", "Delete")) {
            manifest(FULL + ", " + changes(".*", type), ATTRIBUTES);
            JsonNode found = discover("");
            assertThat(found.path("tables")).isEmpty();
            assertThat(notes(found)).contains("efine a change log");
        }
    }

    @Test
    void filesThatThePatternLeavesOutGiveADraftAndItsExpressionTakesNoTime() {
        manifest(
                "dataPartitionPatterns: [{rootLocation: 'C/FullData', regularExpression: '(.*a){20}b[.]csv'}]",
                ATTRIBUTES);
        write("m/C/FullData/" + "a".repeat(100) + ".csv", "1,10" + AT);

        onlyDraft(discover(""), "which is no partition of the entity");
    }

    @Test
    void aDocumentThatIsBrokenOrTooDeepGivesANote() {
        write("a/default.manifest.cdm.json", "{\"entities\": [");
        write("b/default.manifest.cdm.json", "{\"entities\": " + "[".repeat(300));

        assertThat(notes(discover(""))).contains("is cut off", "over 200 levels deep");
    }

    private void manifest(String declaration, String definition) {
        ObjectNode entity = (ObjectNode) Api.json("{type: 'LocalEntity', entityName: 'C', entityPath: 'C.cdm.json/C'}");
        entity.setAll((ObjectNode) Api.json("{" + declaration + "}"));
        json(
                "m/default.manifest.cdm.json",
                "imports: [{corpusPath: 'cdm:/foundations.cdm.json'}], entities: [" + entity + "]");
        json("m/C.cdm.json", "definitions: [{entityName: 'C', " + definition + "}]");
    }

    private static String changes(String expression, String typeOfUpserts) {
        String pattern = """
                {rootLocation: 'C/IncrementalData', regularExpression: '/%s/%s/.+[.]csv$',
                 exhibitsTraits: [{traitReference: 'is.partition.incremental', arguments: [{name: 'type', value: '%s'}]}]}""";
        return "incrementalPartitionPatterns: [%s, %s]"
                .formatted(
                        pattern.formatted(expression, "Upserts", typeOfUpserts),
                        pattern.formatted(expression, "Deletes", "Delete"));
    }

    private void json(String path, String fields) {
        write(path, "\uFEFF" + Api.json("{" + fields + "}"));
    }
}
