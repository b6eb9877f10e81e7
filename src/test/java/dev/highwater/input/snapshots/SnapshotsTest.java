package dev.highwater.input.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotsTest extends ServiceTest {

    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String RECOMPUTE =
            "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 1}]}";
    private static final String DATED = "t/{day:yyyy}-{day:MM}-{day:dd}/{*}.csv";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyRowsThatDifferAreWrittenWhereverTheOthersMove(boolean keyed) {
        defineWith(DATED, keyed ? "" : ", primaryKey: null");
        export("01/a", "1,a", "2,b", "3,c");
        export("01/b", "4,d", "5,e", "6,f");
        refresh();
        List<String> places = places("id in (1, 3, 4, 6)");

        export("02/a", "7,g", "6,f", "2,B", "1,a");
        export("02/b", "4,d", "3,c");
        assertThat(effect(provenRefresh(""))).isEqualTo(keyed ? List.of(1, 1, 1) : List.of(2, 0, 2));
        export("02/a", "3,c", "7,g", "2,B", "1,a");
        export("02/b", "4,d", "6,f");
        assertThat(effect(provenRefresh(""))).containsOnly(0);

        assertThat(rows()).containsExactly("1=a", "2=B", "3=c", "4=d", "6=f", "7=g");
        assertThat(places("id in (1, 3, 4, 6)")).isEqualTo(places);
        assertThat(Api.texts(api.get(table + "/files").path("items"), "relativePath"))
                .containsExactly("t/2024-03-02/a.csv", "t/2024-03-02/b.csv");
    }

    @Test
    void anOlderSnapshotThatComesLateOrExpiresChangesNothing() throws IOException {
        defineWith(DATED, "");
        Path first = export("01/a", "1,a");
        export("03/a", "1,c");
        assertThat(refresh().path("filesRead").intValue()).isOne();

        export("02/a", "1,b");
        Files.delete(first);

        assertThat(provenRefresh("").path("filesRead").intValue()).isZero();
        assertThat(rows()).containsExactly("1=c");
        assertThat(warnings(status())).isEmpty();
        assertThat(api.post(source + "/preview", api.get(table)).expect(200).path("rows"))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theTableStaysWhenItsSnapshotGoesInPartOrWhole(boolean whole) throws IOException {
        defineWith(DATED, "");
        export("01/a", "1,old", "2,old");
        Path one = export("02/a", "1,a");
        Path other = export("02/b", "2,b", "3,c");
        refresh();
        Files.delete(one);
        if (whole) {
            Files.delete(other);
        }

        assertThat(warnings(provenRefresh(""))).containsExactly("SNAPSHOT_MISSING");
        refresh();
        assertThat(warnings(status())).containsExactly("SNAPSHOT_MISSING");
        assertThat(failure("HISTORY_MISSING", FULL).path("message").stringValue())
                .contains("t/2024-03-02/a.csv");
        failure("HISTORY_MISSING", RECOMPUTE);
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");

        refresh(RECOMPUTE + ", allow: ['HISTORY_MISSING']");
        assertThat(effect(refresh())).as("the leave was for the scope alone").containsOnly(0);
        provenRefresh(FULL + ", allow: ['HISTORY_MISSING']");
        assertThat(rows()).isEqualTo(whole ? List.of("1=old", "2=old") : List.of("2=b", "3=c"));
        assertThat(warnings(status())).isEmpty();
    }

    @Test
    void aNewerSnapshotEndsTheWarningAndAnOverwrittenFolderIsNoEmptyTable() throws IOException {
        defineWith("t/{*}.csv", "");
        Path old = write("t/part-1.csv", "id,v", "1,a");
        refresh();
        Files.delete(old);
        assertThat(warnings(refresh())).containsExactly("SNAPSHOT_MISSING");

        write("t/part-2.csv", "id,v", "1,a", "2,b");

        assertThat(effect(provenRefresh(""))).containsExactly(1, 0, 0);
        assertThat(warnings(status())).isEmpty();
    }

    @Test
    void aVerifyJudgesByTheAppliedSnapshotWhileANewerOneIsPending() {
        defineWith(DATED, "");
        export("01/a", "1,a", "2,b");
        refresh();
        export("02/a", "1,A", "3,c");
        sql("update $t set v = 'by hand' where id = 2");

        assertThat(verification()).containsExactly(0, 0, 1, 0);
    }

    @Test
    void aSkippedSnapshotGivesWayToTheOneBeforeIt() {
        defineWith(DATED, "");
        export("01/a", "1,a");
        refresh();
        export("02/a", "1,b");
        export("03/a", "one,c");
        failure("BAD_ROW", "");

        api.post(table + "/skipped-files", "{relativePath: 't/2024-03-03/a.csv'}")
                .expect(201);

        assertThat(warnings(provenRefresh(""))).containsExactly("FILE_SKIPPED");
        assertThat(rows()).containsExactly("1=b");
    }

    @Test
    void anEmptySnapshotNeedsLeaveToEmptyTheTable() {
        defineWith(DATED, "");
        export("01/a", "1,a");
        refresh();
        export("02/a");

        failure("MASS_DELETE", "");
        failure("EMPTY_SOURCE", FULL);
        assertThat(effect(provenRefresh("allow: ['MASS_DELETE']"))).containsExactly(0, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,a", "1,other", "3,c"})
    void aKeyThatComesTwiceFailsItsSnapshot(String repeat) {
        defineWith(DATED, "");
        export("01/a", "1,a", "2,b");
        refresh();
        export("02/a", "1,a", "3,c");
        export("02/b", repeat);

        assertThat(failure("DUPLICATE_KEYS", "").path("message").stringValue())
                .startsWith(
                        "The snapshot holds the key (%s) more than once, in t/2024-03-02/a.csv and t/2024-03-02/b.csv"
                                .formatted(repeat.charAt(0)));
    }

    private void defineWith(String pattern, String more) {
        define("""
                input: {type: 'snapshots', format: 'csv', pattern: '%s'}, lastUpdated: null,
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}]%s""".formatted(pattern, more));
    }

    /** The name starts with the day. */
    private Path export(String name, String... rows) {
        return write("t/2024-03-" + name + ".csv", "id,v", String.join("\n", rows));
    }

    private List<String> places(String condition) {
        return query("select concat(id, ctid, xmin) from $t where " + condition + " order by id");
    }
}
