package dev.highwater.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.input.LakeFile;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.EngineType;
import dev.highwater.model.FileRole;
import dev.highwater.storage.Entry;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProgressTest {

    private final Progress progress = new Progress(Clock.systemUTC());

    @Test
    void totalsFollowTheFiles() {
        List<FileProgress> files = expect("a", "b", "c");
        files.get(0).advance(3, 60);
        files.get(0).advance(4, 60);
        files.get(1).advance(1, 10);
        files.get(1).end(FileProgress.Status.DONE);
        files.get(1).end(FileProgress.Status.DONE);
        files.get(2).end(FileProgress.Status.DONE);
        files.get(2).end(FileProgress.Status.FAILED);

        assertThat(progress.totals())
                .isEqualTo(new Progress.Totals(Progress.Phase.LISTING, 1, 3, 300, 300, 8, 0, EngineType.LOCAL));
    }

    @Test
    void eachChangeIsTakenOnceInItsLatestState() {
        List<FileProgress> files = expect("a", "b", "c");
        assertThat(progress.takeChanges(2))
                .extracting(FileProgress.Snapshot::path)
                .containsExactly("a", "b");

        files.get(0).advance(1, 1);
        files.get(2).advance(5, 1);
        files.get(0).advance(1, 1);

        assertThat(progress.takeChanges(9))
                .extracting(FileProgress.Snapshot::rowCount)
                .containsExactly(5L, 2L);
        assertThat(progress.takeChanges(9)).isEmpty();
    }

    @Test
    void aReadingThatIsThrownAwayCountsNoMore() {
        FileProgress former = expect("a").get(0);
        progress.startOver();
        expect("b");
        former.advance(7, 7);

        assertThat(progress.totals().rows()).isZero();
        assertThat(progress.takeChanges(9)).singleElement().satisfies(file -> {
            assertThat(file.path()).isEqualTo("b");
            assertThat(file.position()).isZero();
        });
    }

    private List<FileProgress> expect(String... paths) {
        return progress.expect(Stream.of(paths)
                .map(path ->
                        new LakeFile(new Entry.File(path, 100, Instant.EPOCH, "1"), FileRole.UPSERTS, null, List.of()))
                .map(file -> new PlannedFile(file, 1, 0, null))
                .toList());
    }
}
