package dev.highwater.discovery;

import static dev.highwater.testing.SynapseLake.entity;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.SynapseLake;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SynapseDiscoveryTest extends DiscoveringTest {

    private static final String A = "2024-03-01T07.00.00Z";
    private static final String B = "2024-03-01T07.15.00Z";
    private static final String SINK = "Id:guid SinkCreatedOn:dateTime SinkModifiedOn:dateTime ";

    /** A table of Finance and Operations, which may have an id of its own. */
    private static final String LEDGER =
            SINK + "id:string amount:decimal recid:int64 versionnumber:int64 createdon:dateTimeOffset IsDelete:boolean";

    private SynapseLake link;

    @BeforeEach
    void beginLink() {
        link = new SynapseLake(lake, "link");
    }

    @Test
    void eachEntityBecomesATableWithTheTypesOfTheModel() {
        writeLedger();

        JsonNode found = discover("");

        assertThat(Api.texts(found.path("tables"), "name")).containsExactly("idle", "ledger");
        assertThat(Api.texts(found.path("producers"), "producer")).containsOnly("synapseLink");
        JsonNode ledger = found.path("tables").path(1);
        assertThat(key(ledger)).containsExactly("id");
        assertThat(columns(ledger))
                .containsExactly(
                        "id guid",
                        "sink_created_on datetime",
                        "sink_modified_on datetime",
                        "id_2 string",
                        "amount decimal",
                        "recid integer",
                        "versionnumber integer",
                        "createdon datetime",
                        "added double?");
        assertThat(loadAsText(ledger))
                .containsExactly(
                        id(2) + "|2024-03-01T19:00:00Z|2024-03-01T19:00:00Z|B-2|2.500000|2|3|1900-01-01T00:00:00Z|0.5");
    }

    @Test
    void anEntitysFolderOrFileGivesThatEntityAndNeverAFileSet() {
        writeLedger();

        for (String path : List.of("/ledger", "/ledger/2024.csv")) {
            assertThat(onlyTable(discover("link/" + A + path)).path("input"))
                    .isEqualTo(Api.json("{type: 'synapseLink', root: 'link', entity: 'ledger'}"));
        }
        assertThat(Api.texts(discover("link/" + A).path("tables"), "name")).containsExactly("idle", "ledger");
    }

    @Test
    void aLinkThatAlsoWritesDeltaTablesGivesDrafts() {
        link.model("", entity("ledger", LEDGER));
        link.open(A);
        link.write("deltalake/readme", "");

        onlyDraft(discover("link"), "may remove the time folders");
    }

    @Test
    void anExportWithoutTimeFoldersGetsANoteAndNoFileSet() {
        link.model("", entity("ledger", LEDGER));
        Stream.of("ledger/2024.csv", "ledger/Snapshot/2024_1709276400.csv", "OptionsetMetadata/StateMetadata.csv")
                .forEach(path -> link.records(path, record(1, "A-1,1.5,1,1,,"), record(2, "A-2,1.5,2,2,,")));

        JsonNode found = discover("");

        assertThat(found.path("tables")).isEmpty();
        assertThat(found.path("notes")).hasSize(1);
        assertThat(notes(found)).contains("link is written by Synapse Link without incremental update folders");
    }

    private void writeLedger() {
        String idle = entity("idle", SINK + "versionnumber:int64 IsDelete:boolean");
        link.records(A + "/ledger/2024.csv", record(1, "\"A-1\",1.500000,1,1,\"1900-01-01T00:00:00.0000000+00:00\","));
        link.records(A + "/OptionsetMetadata/GlobalOptionsetMetadata.csv", "a,1,False", "b,2,False");
        link.model(A, entity("ledger", LEDGER));
        link.records(B + "/ledger/1.csv", record(1, ",,,2,\"0001-01-03T00:00:00.0000000\",True"));
        link.records(
                B + "/ledger/2024.csv", record(2, "\"B-2\",2.500000,2,3,\"1900-01-01T00:00:00.0000000+00:00\",,0.5"));
        Stream.of(B, "").forEach(folder -> link.model(folder, idle, entity("ledger", LEDGER + " added:double")));
        link.open("2024-03-01T07.30.00Z");
    }

    private static String record(int id, String rest) {
        return id(id) + ",\"3/1/2024 7:00:00 PM\"".repeat(2) + "," + rest;
    }

    private static String id(int number) {
        return "00000000-0000-4000-8000-00000000000" + number;
    }
}
