package dev.highwater.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.InputType;
import dev.highwater.testing.Api;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StateHistoryTest extends HistoryCase {
    private static final String DATED = HISTORY
            + ", input: {type: 'snapshots', pattern: 't/{day:yyyy}-{day:MM}-{day:dd}/{*}.csv', format: 'csv'}, lastUpdated: null, maxDeletePercent: 100";

    @Test
    void everySnapshotCountsAlsoAtTheFirstLoadAndInABacklog() {
        snapshot(1, "1,a,", "2,b,");
        snapshot(2, "1,A,", "2,b,");
        define(DATED);
        provenRefresh("");
        assertThat(versions()).containsExactly("1=a 1-2", "1=A 2-", "2=b 1-");

        snapshot(3, "1,brief,");
        snapshot(4, "1,A,");
        snapshot(5, "1,A,", "2,b,");
        assertThat(effect(provenRefresh(""))).containsOnly(0);
        provenRefresh(FULL);
        assertThat(versions()).containsExactly("1=a 1-2", "1=A 2-3", "1=brief 3-4", "1=A 4-", "2=b 1-3", "2=b 5-");
        assertThat(query("select relname from pg_class where relname like 'changes_earlier%'"))
                .isEmpty();
    }

    @Test
    void snapshotsCountThatComeAfterAFirstLoadWithoutAny() throws IOException {
        Files.createDirectories(lake.resolve("t"));
        define(DATED);
        refresh();
        snapshot(1, "1,a,");
        snapshot(2, "1,b,");

        refresh();

        assertThat(versions()).containsExactly("1=a 1-2", "1=b 2-");
    }

    @Test
    void aSnapshotThatIsWrittenAgainIsCorrected() {
        snapshot(1, "1,a,", "2,b,", "3,c,");
        snapshot(2, "1,wrong,", "3,C,", "4,wrong,");
        define(DATED);
        refresh();

        snapshot(2, "1,a,", "2,b,", "3,right,");
        provenRefresh("");

        assertThat(versions()).containsExactly("1=a 1-", "2=b 1-", "3=c 1-2", "3=right 2-");
    }

    @Test
    void aSnapshotThatIsTakenBackLeavesNoVersion() throws IOException {
        snapshot(1, "1,a,", "2,b,");
        snapshot(9, "1,misdated,");
        define(DATED);
        refresh();
        remove("t/2024-03-09/all.csv");
        provenRefresh(FULL + ", allow: ['HISTORY_MISSING']");
        snapshot(2, "1,c,", "2,b,");
        refresh();

        assertThat(versions()).containsExactly("1=a 1-2", "1=c 2-", "2=b 1-");
    }

    @Test
    void anEarlierSnapshotThatIsFaultyStopsTheRefreshUntilItIsSkipped() {
        snapshot(1, "1,a,");
        snapshot(2, "1,b,", "1,twice,");
        write("t/2024-03-02/other.csv", "id,v,ts", "2,b,");
        snapshot(3, "1,c,");
        define(DATED);
        failure("DUPLICATE_KEYS", "dryRun: true");
        String path = failure("DUPLICATE_KEYS", "").path("relativePath").stringValue();

        api.post(table + "/skipped-files", "{relativePath: '%s'}".formatted(path))
                .expect(201);
        refresh();

        assertThat(versions()).containsExactly("1=a 1-3", "1=c 3-");
    }

    @Test
    void anEarlierSnapshotThatIsNearlyEmptyIsLeftOutAndOneWithBadRowsIsNamed() {
        snapshot(1, "1,a,", "2,b,", "3,c,");
        snapshot(2, "1,cut,");
        snapshot(3, "1,a,", "2,b,bad", "3,c,");
        snapshot(4, "1,a,", "2,b,", "3,c,");
        define(DATED + ", maxDeletePercent: 50, onBadRow: 'quarantine', maxBadPercent: 50");

        assertThat(Api.texts(refresh().path("warnings"), "relativePath"))
                .containsExactly("t/2024-03-02/all.csv", "t/2024-03-03/all.csv");
        assertThat(versions()).containsExactly("1=a 1-", "2=b 1-3", "2=b 4-", "3=c 1-");
    }

    @Test
    void aDeltaCommitGivesItsTime() throws IOException {
        TestInput delta = TestInput.of(InputType.DELTA, lake, "t");
        define(HISTORY + ", " + delta.fields());
        for (int commit = 0; commit < 2; commit++) {
            delta.put("first", "1=v" + commit, "2=b");
            Files.setLastModifiedTime(
                    lake.resolve("t/_delta_log/%020d.json".formatted(commit)),
                    FileTime.from(Instant.parse("2024-03-0%dT00:00:00Z".formatted(commit + 3))));
            provenRefresh("");
        }

        assertThat(versions()).containsExactly("1=v0 3-4", "1=v1 4-", "2=b 3-");
    }

    @Test
    void aRecomputeThatChangesNothingLeavesTheCommitsTimeToTheRefreshThatDoes() throws IOException {
        TestInput delta = TestInput.of(InputType.DELTA, lake, "t");
        define(HISTORY + ", " + delta.fields());
        for (int commit = 0; commit < 2; commit++) {
            delta.put("first", "1=v" + commit, "2=b");
            Files.setLastModifiedTime(
                    lake.resolve("t/_delta_log/%020d.json".formatted(commit)),
                    FileTime.from(Instant.parse("2024-03-0%dT00:00:00Z".formatted(commit + 3))));
            refresh(
                    commit == 0
                            ? ""
                            : "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 2}]}");
        }

        refresh();

        assertThat(versions()).containsExactly("1=v0 3-4", "1=v1 4-", "2=b 3-");
    }

    @ParameterizedTest
    @EnumSource
    void withEveryKindOfInputTheOpenVersionsEqualTheTable(InputType type) throws IOException {
        TestInput input = TestInput.of(type, lake, "t");
        input.put("first", "1=a", "2=b");
        define(HISTORY + ", changeFeed: {enabled: true}, loadedAt: 'loaded_at', " + input.fields());
        provenRefresh("");
        input.put("second", "3=c", "4=d");
        provenRefresh("");
        input.put("second", "3=C", "4=d");
        provenRefresh("");
        provenRefresh("mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 3}]}");
        provenRefresh(FULL);

        assertThat(versions()).anyMatch(version -> version.startsWith("3=C"));
        assertThat(query("select concat(_hw_commit, _hw_change, v) from $t_changes where id = 3 order by 1"))
                .containsExactly("1insertc", "2updateC");
    }

    private void snapshot(int day, String... rows) {
        write("t/2024-03-0%d/all.csv".formatted(day), "id,v,ts", String.join("\n", rows));
    }
}
