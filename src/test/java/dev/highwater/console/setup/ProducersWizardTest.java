package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.InputType;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The wizard, on lakes of other kinds than hourly folders. */
class ProducersWizardTest extends FormsTest {

    @Test
    void debeziumIsNamedAndItsProposalSavedAsItIs() {
        DebeziumLake.write(this::write);
        JsonNode proposed = api.post(source + "/discover", "{path: ''}")
                .expect(200)
                .path("tables")
                .path(0);

        Tab tab = found();
        assertThat(tab.text()).contains("customers Debezium", "Change log");
        assertThat(tab.next().text()).contains("Recognised: Debezium");
        assertThat(tab.preview().text()).contains("London", "Paris").doesNotContain("null");
        assertThat(tab.next().text()).contains("Debezium", "Value for a delete d", "Order field: /source/lsn");
        tab.type("loadNow", "false").next();

        assertThat(api.get(source + "/tables/customers")).isEqualTo(proposed);
    }

    @Test
    void synapseLinkIsNamedAndPreviewed() throws IOException {
        TestInput.of(InputType.SYNAPSE_LINK, lake, "link").put("first", "1=Contoso");

        Tab tab = found();
        assertThat(tab.text()).contains("Synapse Link for Dataverse", "link · item");

        assertThat(tab.type("select.1", "true").next().preview().text()).contains("Contoso");
    }

    @Test
    void theColumnsThatAModelDeclaresOutlastAnotherDelimiter() {
        write("t/a.csv", "1,Ada", "2,Grace");
        write("model.json", """
                {"name": "cdm", "entities": [{"$type": "LocalEntity", "name": "t",
                  "attributes": [{"name": "id", "dataType": "int64"}, {"name": "given_name", "dataType": "string"}],
                  "partitions": [{"name": "a", "location": "t/a.csv"}]}]}""");

        Tab tab = found().type("select.1", "true").next();
        tab.type("csv.delimiter", ";").reload().type("csv.delimiter", ",").reload();

        assertThat(tab.text()).contains("Common Data Model").doesNotContain("Propose the columns again");
        assertThat(tab.value("columns[1].name")).isEqualTo("given_name");
    }

    @Test
    void aProposedFileSetIsMadeAChangeLog() {
        write("t/1.csv", "id,v,seq,what", "1,a,9,put", "2,b,9,put");
        write("t/2.csv", "id,v,seq,what", "1,c,10,put", "2,,11,drop", "1,old,8,put");

        Tab tab = found().type("select.1", "true").next().type("input.type", "changes");
        assertThat(tab.text()).contains("The primary key is required");
        tab.type("columns[0].key", "true", "input.operation.field", "what", "input.operation.upsert", "put");
        assertThat(tab.preview().text()).contains("drop", "t/2.csv");
        tab.type("input.operation.delete", "drop", "input.orderBy[0].field", "seq", "input.orderBy[0].type", "integer");
        tab.next().next();

        awaitLoad(source);
        assertThat(rows()).containsExactly("1=c");
    }

    @Test
    void aProposedFileSetIsMadeSnapshotsAndItsColumnsProposedAgain() {
        write("t/a.csv", "id;v", "1;a", "2;b");

        Tab tab = found().next()
                .type("input.type", "snapshots", "csv.delimiter", "|")
                .reload();
        assertThat(tab.value("columns[1].name")).isEmpty();
        tab.type("csv.delimiter", ";").reload().next().next();

        awaitLoad(source);
        assertThat(api.get(table).at("/input/type").stringValue()).isEqualTo("snapshots");
        assertThat(rows()).containsExactly("1=a", "2=b");
    }

    /** At the tables that the whole lake has. */
    private Tab found() {
        return open(source + "/add-tables").next();
    }
}
