package dev.highwater.input.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.input.HourWindow;
import dev.highwater.input.InputKinds;
import dev.highwater.input.LakeFile;
import dev.highwater.input.Listing;
import dev.highwater.model.ChangeFields;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Input;
import dev.highwater.model.PathPattern;
import dev.highwater.model.Readiness;
import dev.highwater.model.Warning;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Folders;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import dev.highwater.storage.folder.FolderStorage;
import dev.highwater.testing.FolderLake;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatternListerTest {

    private static final Instant NOW = Instant.parse("2024-03-10T08:15:00Z");
    private static final String BY_DAY = "t/{at:yyyy}/{at:MM}/{at:dd}/{*}.csv";
    private static final String BY_NAME = "t/{at:yyyy}{at:MM}{at:dd}-{at:HH}{at:mm}.csv";

    @TempDir
    Path lake;

    private final List<String> entered = new ArrayList<>();
    private final List<String> described = new ArrayList<>();

    @Test
    void aFileIsWhatTheFirstPatternThatPicksItSays() {
        put("t/LOAD1.csv", "t/20240310-0807.csv", "t/2030/01/02/a.csv", "t/other.csv", "t/2024/02/30/a.csv");

        Listing listing = list(null, "t/LOAD{*}.csv", BY_NAME, BY_DAY, "t/{*}.csv", "absent/{*}.csv");

        assertThat(listing.files())
                .extracting(file -> file.path() + " " + file.role() + " " + file.hour())
                .containsExactly(
                        "t/LOAD1.csv FULL null",
                        "t/other.csv UPSERTS null",
                        "t/20240310-0807.csv UPSERTS 2024-03-10T08:07:00Z",
                        "t/2030/01/02/a.csv UPSERTS 2030-01-02T00:00:00Z");
        assertThat(listing.ignored()).extracting(Warning::relativePath).containsExactly("t/2024/02/30/a.csv");
    }

    @Test
    void noFolderOfAnEarlierDateIsEnteredAndNoEarlierNameLookedAt() {
        put("t/LOAD1.csv", "t/2023/12/31/a.csv", "t/2024/02/01/a.csv", "t/2024/03/07/a.csv", "t/2024/03/08/a.csv");
        put("t/20240307-2359.csv", "t/20240308-0000.csv");

        Listing listing = list("2024-03-08T00:00:00Z", "t/LOAD{*}.csv", BY_NAME, BY_DAY);

        assertThat(listing.files())
                .extracting(LakeFile::path)
                .containsExactly("t/LOAD1.csv", "t/2024/03/08/a.csv", "t/20240308-0000.csv");
        assertThat(entered).containsExactly("t", "t/2024", "t/2024/03", "t/2024/03/08");
        assertThat(described).doesNotContain("t/20240307-2359.csv");
    }

    @Test
    void datesBelowOtherFoldersAreNotFetchedInOneGo() {
        put("t/p=0/2023/a.csv", "t/p=0/2024/a.csv", "t/p=1/2023/a.csv");

        list("2024-01-01T00:00:00Z", null, "t/p={p}/{at:yyyy}/{**}");
        assertThat(entered).containsExactly("t", "t/p=0", "t/p=0/2024", "t/p=1");

        list(null, null, "t/p={p}/{at:yyyy}/{**}");
        assertThat(entered).contains("all of t");
    }

    @Test
    void aDateThatMayLieAtAnyDepthSparesNoFolder() {
        put("t/2023/2024/a.csv");

        assertThat(list("2024-01-01T00:00:00Z", null, "t/{**}/{at:yyyy}/{*}.csv")
                        .files())
                .hasSize(1);
    }

    @Test
    void aHiddenFolderIsOpenOnlyToThePatternThatSpellsIt() {
        put("t/_initial/a.csv", "t/_initial/b.txt", "t/c.txt");

        assertThat(list(null, "t/_initial/{*}.csv", "t/{**}").files())
                .extracting(LakeFile::path)
                .containsExactly("t/_initial/a.csv", "t/c.txt");
    }

    @Test
    void oneOfTheFoldersMustExist() {
        assertThatThrownBy(() -> list(null, "load/{*}.csv", "log/{*}.csv")).hasMessageContaining("no such folder");
    }

    private Listing list(@Nullable String from, @Nullable String initial, String... patterns) {
        Storage storage = new FolderStorage(lake, new AllowedRoots(List.of(lake)));
        Input.Changes input = new Input.Changes(
                Stream.of(patterns).map(PathPattern::new).toList(),
                initial == null ? null : new PathPattern(initial),
                FileFormat.CSV,
                new ChangeFields(null, "", "", List.of(), null),
                Readiness.AT_ONCE);
        return InputKinds.open(Lake.of(new Watched(storage, entered, described)), input)
                .list(HourWindow.asOf(input, NOW).startingAt(from == null ? null : Instant.parse(from)));
    }

    private void put(String... paths) {
        Stream.of(paths).forEach(path -> new FolderLake(lake).put(path, "id\n"));
    }

    private record Watched(Storage storage, List<String> entered, List<String> described) implements Storage {

        @Override
        public Optional<List<Entry>> list(String folder) {
            return list(folder, path -> false);
        }

        @Override
        public Optional<List<Entry>> list(String folder, Predicate<String> useless) {
            Optional<List<Entry>> entries = storage.list(folder, useless);
            entered.add(folder);
            entries.orElse(List.of()).forEach(entry -> described.add(entry.path()));
            return entries;
        }

        @Override
        public Folders snapshot(String folder) {
            entered.add("all of " + folder);
            return this;
        }

        @Override
        public Optional<Entry.File> stat(String path) {
            return storage.stat(path);
        }

        @Override
        public SeekableByteChannel open(Entry.File file) {
            return storage.open(file);
        }
    }
}
