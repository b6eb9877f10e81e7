package dev.highwater.input.synapse;

import static dev.highwater.testing.SynapseLake.entity;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.input.HourWindow;
import dev.highwater.input.InputKinds;
import dev.highwater.input.LakeFile;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import dev.highwater.storage.folder.FolderStorage;
import dev.highwater.testing.Api;
import dev.highwater.testing.SynapseLake;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the input asks of the storage. */
class SynapseRequestsTest {

    private static final String OLD = "2024-01-01T00.00.00Z";
    private static final String NEW = "2024-03-01T00.00.00Z";

    @TempDir
    Path lake;

    private final List<String> listed = new ArrayList<>();
    private final List<String> opened = new ArrayList<>();

    @Test
    void aListingKeepsToItsWindowAndAModelIsFetchedOnceWhenAFileBesideItIsRead() {
        SynapseLake link = new SynapseLake(lake, "");
        String fields = "Id:int64 SinkModifiedOn:dateTime versionnumber:int64 IsDelete:boolean";
        String others = (entity("other", "field:string ".repeat(300).strip()) + ",").repeat(300);
        for (String folder : List.of(OLD, NEW)) {
            link.model(folder, others + entity("item", fields));
            Stream.of("2022", "2023").forEach(year -> link.records(folder + "/item/" + year + ".csv"));
        }
        TableSpec table =
                StoredJson.read(Api.json("""
                                {name: 't', input: {type: 'synapseLink', root: '', entity: 'item'},
                                 columns: [{name: 'id', type: 'integer'}], primaryKey: ['id']}""").toString(), TableDefinition.class).spec();
        Storage storage = watched();

        List<LakeFile> files = InputKinds.open(Lake.of(storage), table.input())
                .list(HourWindow.ALL.startingAt(Instant.parse("2024-02-01T00:00:00Z")))
                .files();
        assertThat(listed).containsExactly("", NEW + "/item");
        assertThat(opened).isEmpty();

        files.forEach(file -> file.open(storage, table, Limits.DEFAULT).close());
        assertThat(opened).containsExactly(NEW + "/model.json", NEW + "/item/2022.csv", NEW + "/item/2023.csv");
    }

    private Storage watched() {
        Storage folder = new FolderStorage(lake, new AllowedRoots(List.of(lake)));
        return new Storage() {
            @Override
            public Optional<List<Entry>> list(String path) {
                listed.add(path);
                return folder.list(path);
            }

            @Override
            public Optional<Entry.File> stat(String path) {
                return folder.stat(path);
            }

            @Override
            public SeekableByteChannel open(Entry.File file) {
                opened.add(file.path());
                return folder.open(file);
            }
        };
    }
}
