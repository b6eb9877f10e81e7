package dev.highwater.store.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadedAtTest extends ServiceTest {
    private static final String STAMPED = "loadedAt: 'loaded {at}'";
    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String HOUR = "2024/03/10/05";

    @ParameterizedTest
    @ValueSource(strings = {"", ", partitionBy: {column: 'ts', grain: 'month'}"})
    void itIsSetWhenARowComesOrChangesAndRisesThoughTheClockGoesBack(String layout) {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "2,twice,2023-01-01");
        upserts(HOUR, "0.csv", "3,c,2024-01-01");
        define(STAMPED + layout);
        provenRefresh("");
        assertThat(stamps()).containsOnly("08:15:00");

        clock.set("2024-03-10T09:00:00Z");
        upserts(HOUR, "1.csv", "1,A,2024-02-01", "2,b,2024-01-01", "4,late,2020-01-01");
        provenRefresh("");
        clock.set("2024-03-10T08:30:00Z");
        upserts(HOUR, "2.csv", "3,C,2024-01-02");
        provenRefresh("");
        provenRefresh(FULL);

        assertThat(stamps()).containsExactly("09:00:00", "08:15:00", "09:00:00.000001", "09:00:00");
    }

    @Test
    void itIsAddedAndRenamedAtOnceAndRemovedByAFullRefresh() {
        full("a.csv", "1,a,2024-01-01");
        define("");
        refresh();
        api.put(table, definition("loadedAt: 'first'")).expect(200);
        clock.set("2024-03-10T09:00:00Z");
        api.put(table, definition(STAMPED)).expect(200);
        assertThat(stamps()).containsExactly("08:15:00");

        assertThat(api.put(table, definition("")).expect(409).path("code").stringValue())
                .isEqualTo("FULL_REFRESH_REQUIRED");
        edit("");
        assertThat(query("select attname from pg_attribute where attrelid = '$t'::regclass and attname like 'loaded%'"))
                .isEmpty();
    }

    @Test
    void itTakesNoOtherColumnAndComesBackWhenDropped() {
        write("t/FullData/a.csv", "id,v,ts,loaded_at", "1,a,2024-01-01,theirs");
        api.post(source + "/tables", definition("loadedAt: 'v'")).expect(400);
        define("loadedAt: 'loaded_at', onNewColumn: 'add'");
        refresh();
        assertThat(query("select loaded_at_2 from $t")).containsExactly("theirs");

        sql("alter table $t add column mine text");
        assertThat(api.put(table, definition("loadedAt: 'mine', onNewColumn: 'add'"))
                        .expect(409)
                        .path("code")
                        .stringValue())
                .isEqualTo("DEPENDENT_OBJECTS");
        sql("alter table $t drop column loaded_at, drop column mine");
        failure("TARGET_CHANGED", "");
        refresh(FULL);
        assertThat(query("select count(loaded_at) from $t")).containsExactly("1");
    }

    @Test
    void aTableThatIsPartitionedAnewKeepsItsIndexOnIt() {
        full("a.csv", "1,a,2024-01-01");
        define(STAMPED);
        refresh();
        sql("create index by_load on $t (\"loaded {at}\")");
        clock.set("2024-03-10T09:00:00Z");

        edit(STAMPED + ", partitionBy: {column: 'ts', grain: 'month'}");

        assertThat(stamps()).containsExactly("09:00:00");
        assertThat(query("select to_regclass('%s.by_load')::text".formatted(schema)))
                .doesNotContainNull();
    }

    private void edit(String fields) {
        result(
                api.put(table, definition("fullRefresh: {}" + (fields.isEmpty() ? "" : ", " + fields)))
                        .json()
                        .path("refreshId")
                        .stringValue(),
                "SUCCEEDED");
    }

    private List<String> stamps() {
        return query("select (\"loaded {at}\" at time zone 'UTC')::time::text from $t order by id");
    }
}
