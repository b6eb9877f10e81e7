package dev.highwater.storage;

import dev.highwater.testing.AzureLake;
import dev.highwater.testing.Emulator;
import dev.highwater.testing.TestLake;

class AzureBlobStorageTest extends ObjectStorageContract {

    @Override
    TestLake newLake() {
        return AzureLake.blob();
    }

    @Override
    Emulator emulator() {
        return Emulator.AZURE;
    }
}
