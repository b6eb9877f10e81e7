package dev.highwater.input.synapse;

import static dev.highwater.testing.SynapseLake.entity;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.SynapseLake;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SynapseLinkTest extends ServiceTest {

    private static final String FIELDS =
            "Id:int64 SinkModifiedOn:dateTime v:string versionnumber:int64 IsDelete:boolean";
    private static final String A = "2024-03-10T07.00.00Z";
    private static final String B = "2024-03-10T07.15.00Z";
    private static final String C = "2024-03-10T08.10.00Z";
    private static final String AT = "\"3/10/2024 7:01:00 AM\"";

    private SynapseLake link;

    @BeforeEach
    void beginLink() {
        link = new SynapseLake(lake, "link");
    }

    @Test
    void aFolderWaitsWhileTheChangelogNamesItOrItsModelIsEmpty() {
        folder(A, FIELDS, "1,@,a,1,");
        link.records(B + "/item/2024.csv", "2," + AT + ",b,2,");
        link.open(B);
        folder(C, FIELDS, "3,@,c,3,");
        link.write("Changelog/changelog.info", "\uFEFF" + C + "\r\n");
        defineItem("");

        refresh();
        assertThat(rows()).containsExactly("1=a");
        assertThat(status().path("filesWaiting").intValue()).isEqualTo(2);

        link.model(B, entity("item", FIELDS));
        link.write("Changelog/changelog.info", "");
        provenRefresh("");
        assertThat(rows()).containsExactly("1=a", "2=b");

        link.open("2024-03-10T08.14.00Z");
        provenRefresh("");
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
    }

    @Test
    void theVersionDecidesThenTheSinkTimeAndADeleteWithoutAVersionWins() {
        folder(
                A,
                FIELDS,
                "1,@,new,9,",
                "2,\"2/1/2024 1:00:00 AM\",february,5,",
                "3,@,,,True",
                "4,\"3/10/2024 1:00:00 PM\",noon,5,False");
        folder(
                B,
                FIELDS,
                "1,@,old,8,",
                "2,\"1/2/2024 1:00:00 AM\",january,5,",
                "3,@,back,99,",
                "4,@,morning,5,",
                "5,@,\"a, \"\"b\"\"\r\nc\",1,");
        defineItem("");

        refresh();

        assertThat(rows()).containsExactly("1=new", "2=february", "4=noon", "5=a, \"b\"\r\nc");
    }

    @Test
    void aColumnThatIsAppendedWithinAFileLiesAfterIsDeleteAndIsAddedWithItsType() {
        folder(A, FIELDS, "1,@,a,1,", "2,@,b,2,", "3,@,c,3,");
        defineItem(", onNewColumn: 'add'");
        refresh();

        folder(B, FIELDS + " vip:boolean", "1,@,,4,True", "4,@,d,5,", "2,@,B,6,,True", "3,@,,7,True,");
        provenRefresh("");

        assertThat(query("select concat(id, v, vip) from $t order by id")).containsExactly("2Bt", "4d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,@,,2,True        | the record has 5 fields, and so ends before IsDelete, which is field 6
            1,@,,2,,,True      | the record has 7 fields where the model.json of its folder names 6
            1,@,a,2,,True,     | the record has 7 fields
            1,@,"a"b,2,,True   | field 3 has text after its closing quote
            """)
    void aRecordThatMayBeADeleteFailsItsFileEvenUnderQuarantine(String record, String message) {
        folder(A, FIELDS.replace("IsDelete", "vip:boolean IsDelete"), "1,@,a,1,,", record);
        defineItem(", onBadRow: 'quarantine', maxBadPercent: 100");

        JsonNode error = failure("BAD_FILE", "");

        assertThat(error.path("line").intValue()).isEqualTo(2);
        assertThat(error.path("message").stringValue()).contains(message);
    }

    @Test
    void aRewrittenModelHasItsFilesAppliedAgainOnlyIfItNamesTheirFieldsAnew() {
        folder(A, FIELDS + " w:string", "1,@,a,1,,b");
        defineItem("");
        refresh();

        link.model(A, entity("other", "Id:guid"), entity("item", FIELDS + " w:string"));
        assertThat(refresh().path("filesRead").intValue()).isZero();

        link.model(A, entity("item", FIELDS.replace("v:", "w:") + " v:string"));
        provenRefresh("");
        assertThat(rows()).containsExactly("1=b");
    }

    @Test
    void aModelThatIsCutOffOrLacksTheEntityFailsTheFileUnlessTheEntityHasItsOwn() {
        folder(A, FIELDS, "1,@,a,1,");
        link.write(A + "/model.json", "{\"entities\":[{\"name\":\"item\",\"attributes\":[");
        defineItem("");
        assertThat(failure("BAD_FILE", "").path("message").stringValue())
                .contains("item/2024.csv", "model.json: it is cut off");

        link.model(A, entity("other", "Id:guid"));
        assertThat(failure("BAD_FILE", "").path("message").stringValue()).contains("does not describe item");

        link.write(
                A + "/Microsoft.Athena.TrickleFeedService/item-model.json",
                "{\"entities\":[" + entity("item", FIELDS) + "]}");
        refresh();
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void aWrongEntityOrAnExportWithoutTimeFoldersIsNoEmptyTable() {
        link.model("", entity("Item", FIELDS));
        defineItem("");
        assertThat(failure("FOLDER_NOT_FOUND", "").path("message").stringValue())
                .contains("no time folders");

        link.open(A);
        assertThat(failure("FOLDER_NOT_FOUND", "").path("message").stringValue())
                .contains("Set input.entity to Item");
    }

    @Test
    void theFieldsOfTheOrderCanBeColumnsAndOnlyIsDeleteItselfDeletes() {
        folder(A, FIELDS.replace("v:string", "isdelete:boolean"), "1,@,True,1,", "2,@,False,2,True");
        define("""
                input: {type: 'synapseLink', root: 'link', entity: 'item'}, lastUpdated: null,
                columns: [{name: 'id', type: 'integer'}, {name: 'sink_modified_on', type: 'datetime'},
                          {name: 'version_number', type: 'integer'}, {name: 'isdelete', type: 'boolean'}]""");

        refresh();

        assertThat(
                        query(
                                "select concat_ws(' ', id, extract(month from sink_modified_on), version_number, isdelete) from $t"))
                .containsExactly("1 3 1 t");
    }

    @Test
    void theCutoffSelectsFoldersByTheirTime() {
        folder(A, FIELDS, "1,@,a,1,");
        folder(C, FIELDS, "2,@,b,2,");
        defineItem("");

        refresh("mode: 'full', tables: ['t'], processIncrementalFrom: '2024-03-10T08:00:00Z'");

        assertThat(rows()).containsExactly("2=b");
    }

    private void folder(String folder, String fields, String... records) {
        link.records(
                folder + "/item/2024.csv",
                Stream.of(records).map(record -> record.replace("@", AT)).toArray(String[]::new));
        link.model(folder, entity("item", fields));
    }

    private void defineItem(String more) {
        define("""
                input: {type: 'synapseLink', root: 'link', entity: 'item'}, lastUpdated: null,
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}]""" + more);
    }
}
