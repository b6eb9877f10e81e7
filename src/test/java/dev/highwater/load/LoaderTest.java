package dev.highwater.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.input.LakeFile;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.FileRole;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.storage.folder.FolderStorage;
import dev.highwater.store.copy.Destination;
import dev.highwater.testing.Api;
import dev.highwater.testing.TestDatabase;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Lanes against a storage whose files open only when the test lets them. */
class LoaderTest {

    private static final DataSource DATABASE = TestDatabase.create().dataSource();
    private static final TableSpec SPEC = StoredJson.read(
                    Api.json(
                                    "{name: 't', input: {type: 'fileset', format: 'csv', pattern: '{*}'}, columns: [{name: 'id', type: 'integer'}]}")
                            .toString(),
                    TableDefinition.class)
            .spec();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> opened = new CopyOnWriteArrayList<>();
    private final Semaphore mayOpen = new Semaphore(0);

    @TempDir
    private Path lake;

    @BeforeAll
    static void createDestination() {
        JdbcClient.create(DATABASE)
                .sql("create table t (id bigint, _hw_row bigint, _hw_file integer, _hw_nanos smallint)")
                .update();
    }

    @AfterEach
    void stopThreads() {
        mayOpen.release(1000);
        threads.shutdown();
    }

    @Test
    void filesAreReadLargestFirstAndShareOneCopy() throws IOException {
        mayOpen.release(3);

        load(new Slots(4).shareOf(1, 1), file("a", 101, 1), file("b", 102, 30), file("c", 103, 2))
                .join();

        assertThat(opened).containsExactly("b", "c", "a");
        assertThat(JdbcClient.create(DATABASE)
                        .sql("select count(distinct cast(xmin as text)) from t where id > 100")
                        .query(Integer.class)
                        .single())
                .isOne();
    }

    @Test
    void twoSourcesStayWithinTheBoundOfTheService() throws IOException {
        Slots slots = new Slots(2);
        Slots.Share share = slots.shareOf(1, 8);
        List<CompletableFuture<?>> loads = List.of(
                load(share, file("a", 1, 1), file("b", 1, 1)),
                load(slots.shareOf(2, 8), file("c", 1, 1), file("d", 1, 1)));

        Waiting.until(
                () -> share.service().getQueueLength() == 2 && mayOpen.getQueueLength() == 2,
                allFourLanesWait -> allFourLanesWait);

        assertThat(opened).hasSize(2);
        mayOpen.release(4);
        loads.forEach(CompletableFuture::join);
    }

    @Test
    void aLargeTableLetsASmallOnePass() throws IOException {
        Slots.Share share = new Slots(1, Duration.ZERO).shareOf(1, 1);
        CompletableFuture<?> large = load(share, file("large1", 1, 3), file("large2", 1, 2));
        Waiting.until(opened::size, count -> count == 1);
        CompletableFuture<?> small = load(share, file("small", 1, 1));
        Waiting.until(share::isWanted, wanted -> wanted);

        mayOpen.release(3);
        CompletableFuture.allOf(large, small).join();

        assertThat(opened).containsExactly("large1", "small", "large2");
    }

    private String file(String name, int id, int rows) throws IOException {
        Files.writeString(lake.resolve(name), "id\n" + (id + "\n").repeat(rows));
        return name;
    }

    private CompletableFuture<?> load(Slots.Share share, String... names) {
        Storage storage = new GatedStorage(new FolderStorage(lake, new AllowedRoots(List.of(lake))));
        List<PlannedFile> files = Stream.of(names)
                .map(name -> new PlannedFile(
                        new LakeFile(storage.stat(name).orElseThrow(), FileRole.UPSERTS, null, List.of()), 1, 0, null))
                .toList();
        Progress progress = new Progress(Clock.systemUTC());
        LoadOrder order = new LoadOrder(
                storage,
                new Destination(SPEC, "t", false, "none"),
                List.of(),
                ErasedKeys.NONE,
                HashingKey.THROWAWAY,
                Limits.DEFAULT);
        return CompletableFuture.runAsync(
                () -> new Loader(DATABASE, threads).load(order, progress.expect(files), share, progress), threads);
    }

    private final class GatedStorage implements Storage {

        private final Storage files;

        GatedStorage(Storage files) {
            this.files = files;
        }

        @Override
        public Optional<List<Entry>> list(String folder) {
            return files.list(folder);
        }

        @Override
        public Optional<Entry.File> stat(String path) {
            return files.stat(path);
        }

        @Override
        public SeekableByteChannel open(Entry.File file) {
            opened.add(file.path());
            mayOpen.acquireUninterruptibly();
            return files.open(file);
        }
    }
}
