package dev.highwater.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PastRowsTest extends ServiceTest {

    private static final String HISTORY = "history: {enabled: true}";

    @Test
    void aVersionHoldsFromItsStartUntilJustBeforeItsEnd() {
        load();

        assertThat(asOf("1900-01-01")).containsExactly("1=a");
        assertThat(asOf("2024-03-10T04:59:59.999999Z")).containsExactly("1=a", "2=b", "10=j");
        assertThat(asOf("2024-03-10T05:00:00Z")).containsExactly("1=a2", "2=b", "10=j");
        assertThat(asOf("2024-03-10T07:00:00%2B01:00")).containsExactly("2=b", "10=j");
        assertThat(api.get(table + "/rows?asOf=9999-12-31")).isEqualTo(api.get(table + "/rows"));
    }

    @Test
    void explainListsTheVersionsWithTheirFiles() {
        load();

        JsonNode explained = api.get(table + "/explain?key=1");

        assertThat(explained.path("state").stringValue()).isEqualTo("PRESENT");
        assertThat(explained.required("versionsOmitted").intValue()).isZero();
        assertThat(explained.path("versions")).isEqualTo(Api.json("""
                [{validFrom: '-infinity', validTo: '2024-03-10T05:00:00Z', row: {id: '1', v: 'a', ts: null},
                  relativePath: 't/FullData/a.csv', line: 4},
                 {validFrom: '2024-03-10T05:00:00Z', validTo: '2024-03-10T06:00:00Z', row: {id: '1', v: 'a2', ts: '2024-03-10T05:00:00Z'},
                  relativePath: 't/IncrementalData/2024/03/10/05/Upserts/u.csv', line: 2},
                 {validFrom: '2024-03-10T07:00:00Z', validTo: null, row: {id: '1', v: 'a3', ts: '2024-03-10T07:00:00Z'},
                  relativePath: 't/IncrementalData/2024/03/10/07/Upserts/u.csv', line: 2}]"""));
        assertThat(api.get(table + "/explain?key=9").required("versions")).isEmpty();
    }

    @Test
    void ofTooManyVersionsTheNewestAreListed() {
        define(HISTORY);
        full("a.csv", "1,first,");
        Instant start = Instant.parse("2024-03-10T07:00:00Z");
        upserts(
                "2024/03/10/07",
                "u.csv",
                IntStream.rangeClosed(1, 1001)
                        .mapToObj(i -> "1," + i + "," + start.plusSeconds(i))
                        .toArray(String[]::new));
        refresh();

        JsonNode explained = api.get(table + "/explain?key=1");

        assertThat(explained.path("versions"))
                .map(version -> version.at("/row/v").stringValue())
                .hasSize(1000)
                .startsWith("2")
                .endsWith("1001");
        assertThat(explained.path("versionsOmitted").intValue()).isEqualTo(2);
    }

    @Test
    void onlyATableWithAHistoryHasAPast() {
        define("");
        assertThat(get("/rows?asOf=2024-01-01").expect(400).path("detail").stringValue())
                .contains("has no history");
        assertThat(api.get(table + "/explain?key=1").propertyNames()).doesNotContain("versions", "versionsOmitted");

        api.put(table, definition(HISTORY)).expect(200);
        assertThat(asOf("2024-01-01")).isEmpty();
        assertThat(api.get(table + "/explain?key=1").required("versions")).isEmpty();
        for (String time : List.of("", "yesterday", "2024-02-30")) {
            assertThat(get("/rows?asOf=" + time).problem(400, "INVALID_REQUEST"))
                    .containsExactly("asOf");
        }
    }

    @Test
    void aHistoryThatWasAlteredByHandIsNotTakenForAnEmptyOne() {
        load();
        List<String> routes = List.of("/rows?asOf=2024-03-01", "/explain?key=1");

        sql("alter table $t_history drop column v");
        assertThat(routes).allSatisfy(route -> assertThat(get(route).body()).contains("\"v\":null"));
        sql("alter table $t_history enable row level security, force row level security");
        routes.forEach(route -> get(route).problem(409, "ROW_SECURITY"));
        sql("drop table $t_history");
        routes.forEach(route -> get(route).problem(409, "TARGET_CHANGED"));

        refresh("mode: 'full', tables: ['t']");
        assertThat(asOf("2024-03-01")).containsExactly("1=a", "2=b", "10=j");
    }

    private void load() {
        define(HISTORY);
        full("a.csv", "10,j,2024-01-01", "2,b,2024-01-01", "1,a,");
        refresh();
        upserts("2024/03/10/05", "u.csv", "1,a2,2024-03-10T05:00:00Z");
        deletes("2024/03/10/06", "d.csv", "1,2024-03-10T06:00:00Z");
        upserts("2024/03/10/07", "u.csv", "1,a3,2024-03-10T07:00:00Z");
        refresh();
    }

    private List<String> asOf(String time) {
        return api.all(table + "/rows?asOf=" + time, 2).stream()
                .map(row -> row.path("id").stringValue() + "=" + row.path("v").stringValue())
                .toList();
    }

    private Api.Answer get(String route) {
        return api.call("GET", table + route, null);
    }
}
