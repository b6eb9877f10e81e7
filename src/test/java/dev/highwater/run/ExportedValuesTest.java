package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Infinite times and spelled bytes, from the file to the table and back through the API. */
class ExportedValuesTest extends ServiceTest {
    private static final String HOUR = "2024/03/01/07";

    private static String withV(String settings) {
        return "columns: [%s]".formatted(COLUMNS.replace("type: 'string'", settings));
    }

    @ParameterizedTest
    @ValueSource(strings = {"date", "datetime"})
    void infinitiesAreStoredFilteredAndShown(String type) {
        full("a.csv", "1,infinity,", "2,-Infinity,", "3,2024-05-01,");
        ObjectNode definition = definition(withV("type: '" + type + "'")
                + ", filter: [{column: 'v', op: 'in', value: ['infinity', '-infinity']}]");
        api.put(table, definition).expect(201);

        provenFirstLoad();

        assertThat(rows()).containsExactly("1=infinity", "2=-infinity");
        assertThat(api.all(table + "/rows", 1))
                .extracting(row -> row.path("v").stringValue())
                .containsExactly("infinity", "-infinity");
        assertThat(Api.texts(
                        api.post(source + "/preview", definition).expect(200).path("rows"), "v"))
                .containsExactly("infinity", "-infinity");
    }

    @Test
    void anInfiniteKeyIsAKeyLikeAnyOther() {
        full("a.csv", "1,infinity,", "2,-infinity,");
        upserts(HOUR, "u.csv", "3,infinity,2024-03-01", "x,-infinity,2024-03-01");
        define(withV("type: 'datetime'") + ", primaryKey: ['v'], onBadRow: 'quarantine', maxBadPercent: 50");

        provenFirstLoad();

        assertThat(rows()).containsExactly("2=-infinity", "3=infinity");
        assertThat(api.all(table + "/rows", 1)).hasSize(2);
        assertThat(api.get(table + "/explain?key=-infinity").at("/badRow/line").intValue())
                .isEqualTo(3);
    }

    @Test
    void anInfiniteLastUpdatedRanksFirstOrLast() {
        full("a.csv", "1,a,2024-01-01", "2,b,-infinity", "3,c,2024-01-01");
        define("");
        refresh();
        upserts(HOUR, "u.csv", "1,never,-infinity", "2,new,2024-03-01", "3,always,infinity");

        assertThat(warnings(provenRefresh(""))).containsExactly("FUTURE_TIMESTAMP");

        assertThat(rows()).containsExactly("1=a", "2=new", "3=always");
        assertThat(warnings(status())).containsExactly("FUTURE_TIMESTAMP");
        assertThat(api.get(table + "/explain?key=3").path("reason").stringValue())
                .endsWith("whose lastUpdated is infinity");
    }

    @Test
    void noPartitionHoldsInfinity() {
        full("a.csv", "1,infinity,");
        define(withV("type: 'date'") + ", partitionBy: {column: 'v', grain: 'year'}");

        assertThat(failure("BAD_ROW", "").path("message").stringValue()).contains("no partition holds");
    }

    @Test
    void bytesThatCouldBeEitherAreWarnedOfUntilTheColumnSaysWhich() {
        full("a.csv", "1,DEADBEEF,", "2,\\x00,");
        String unsettled = withV("type: 'binary'");
        define(unsettled);
        assertThat(warnings(api.post(source + "/preview", definition(unsettled)).expect(200)))
                .containsExactly("AMBIGUOUS_BINARY");
        assertThat(warnings(refresh())).containsExactly("AMBIGUOUS_BINARY");
        refresh();
        assertThat(warnings(status())).containsExactly("AMBIGUOUS_BINARY");

        String hex = withV("type: 'binary', binaryEncoding: 'hex'");
        assertThat(api.put(table, definition(hex)).problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("columns[1].binaryEncoding");
        JsonNode edit = api.put(table, definition(hex + ", fullRefresh: {}")).json();
        result(edit.path("refreshId").stringValue(), "SUCCEEDED");

        assertThat(rows()).containsExactly("1=\\xdeadbeef", "2=\\x00");
        assertThat(warnings(status())).isEmpty();
        upserts(HOUR, "u.csv", "3,3q2+7w==,2024-03-01");
        assertThat(failure("BAD_ROW", "").path("message").stringValue()).contains("binaryEncoding");
    }

    @Test
    void base64NeedsNoFullRefreshAndOneValueThatIsNothingElseShowsIt() {
        full("a.csv", "1,AAAA,", "2,3q2+7w==,");
        define(withV("type: 'binary'"));
        assertThat(warnings(refresh())).isEmpty();
        upserts(HOUR, "u.csv", "3,AAAA,2024-03-01");
        assertThat(warnings(refresh())).containsExactly("AMBIGUOUS_BINARY");

        api.put(table, definition(withV("type: 'binary', binaryEncoding: 'base64'")))
                .expect(200);
        upserts(HOUR, "v.csv", "4,0x00,2024-03-01");
        refresh();

        assertThat(rows()).containsExactly("1=\\x000000", "2=\\xdeadbeef", "3=\\x000000", "4=\\xd31d34");
        assertThat(warnings(status())).isEmpty();
    }

    private void provenFirstLoad() {
        refresh();
        assertThat(verification()).containsOnly(0);
    }
}
