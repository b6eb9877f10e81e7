package dev.highwater.storage;

import dev.highwater.testing.FolderLake;
import dev.highwater.testing.TestLake;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class FolderStorageTest extends StorageContract {

    @TempDir
    Path folder;

    @Override
    TestLake newLake() {
        return new FolderLake(folder);
    }
}
