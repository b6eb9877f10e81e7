package dev.highwater.storage;

import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Optional;

/** For work that must go on whatever state the source's storage is in, and so never asks it. */
final class NoStorage implements Storage {

    @Override
    public Optional<List<Entry>> list(String folder) {
        throw notToBeAsked();
    }

    @Override
    public Optional<Entry.File> stat(String path) {
        throw notToBeAsked();
    }

    @Override
    public SeekableByteChannel open(Entry.File file) {
        throw notToBeAsked();
    }

    private static IllegalStateException notToBeAsked() {
        return new IllegalStateException("This work has no storage");
    }
}
