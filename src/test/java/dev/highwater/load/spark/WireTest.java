package dev.highwater.load.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.input.HourWindow;
import dev.highwater.input.InputKinds;
import dev.highwater.input.LakeFile;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import dev.highwater.storage.folder.FolderStorage;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WireTest {

    @TempDir
    Path lake;

    @ParameterizedTest
    @EnumSource(InputType.class)
    void theDefinitionAndTheFilesOfEveryKindOfInputReachAnExecutor(InputType type) throws IOException {
        TestInput files = TestInput.of(type, lake, "t");
        files.put("first", "1=a");
        TableSpec spec = Loads.spec("""
                {name: 't', %s, columns: [{name: 'id', type: 'integer'}, {name: 'file', type: 'string', storeAs: 'varchar(99)', fromPath: 'relativePath'}]}""".formatted(files.fields()));
        Storage storage = new FolderStorage(lake, new AllowedRoots(List.of(lake)));
        LakeFile file = InputKinds.open(Lake.of(storage), spec.input())
                .list(HourWindow.ALL)
                .files()
                .get(0);

        assertThat(Wire.read(Wire.write(spec), TableSpec.class)).isEqualTo(spec);
        assertThat(Wire.read(Wire.write(file), LakeFile.class)).isEqualTo(file);
    }

    @Test
    void aTableByNameReachesAnExecutor() {
        TableSpec spec = Loads.spec(
                "{name: 't', input: {type: 'iceberg', namespace: 'a.b', table: 'c'}, columns: [{name: 'id', type: 'integer'}]}");

        assertThat(Wire.read(Wire.write(spec), TableSpec.class)).isEqualTo(spec);
    }

    @Test
    void theFilesOfATaskShareWhatTheirInputReadsOnceForThemAll() throws IOException {
        TestInput files = TestInput.of(InputType.SYNAPSE_LINK, lake, "t");
        files.put("a", "1=a");
        files.put("b", "2=b");
        Storage storage = new FolderStorage(lake, new AllowedRoots(List.of(lake)));
        Task task = new Task(InputKinds.open(Lake.of(storage), new Input.SynapseLink("t", "item"))
                .list(HourWindow.ALL)
                .files());

        List<LakeFile> arrived = Wire.read(Wire.write(task), Task.class).files();

        assertThat(arrived).isEqualTo(task.files());
        assertThat(Wire.write(new Task(arrived))).containsOnlyOnce("entity");
    }

    record Task(List<LakeFile> files) {}
}
