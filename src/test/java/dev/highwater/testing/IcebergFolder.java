package dev.highwater.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.UUID;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Keeps an Iceberg table in a local folder, whatever location its metadata gives. */
final class IcebergFolder implements TableOperations, FileIO {

    private final Path folder;
    private final String location;
    private final boolean hinted;
    private @Nullable TableMetadata current;
    private int commits;

    IcebergFolder(Path folder, String location, boolean hinted) {
        this.folder = folder;
        this.location = location;
        this.hinted = hinted;
    }

    Path pathOf(String address) {
        if (!address.startsWith(location + "/")) {
            throw new IllegalArgumentException(address + " is not under " + location);
        }
        return folder.resolve(address.substring(location.length() + 1));
    }

    @Override
    public @Nullable TableMetadata current() {
        return current;
    }

    @Override
    public @Nullable TableMetadata refresh() {
        return current;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void commit(@Nullable TableMetadata base, TableMetadata metadata) {
        if (base != current) {
            throw new CommitFailedException("The table has changed");
        }
        String name = hinted ? "v" + (commits + 1) : String.format(Locale.ROOT, "%05d-%s", commits, UUID.randomUUID());
        String address = metadataFileLocation(name + ".metadata.json");
        TableMetadataParser.write(metadata, newOutputFile(address));
        current = TableMetadataParser.read(this, address);
        commits++;
        if (hinted) {
            try {
                Files.writeString(pathOf(metadataFileLocation("version-hint.text")), Integer.toString(commits));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public FileIO io() {
        return this;
    }

    @Override
    public String metadataFileLocation(String name) {
        return location + "/metadata/" + name;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(location, current.properties());
    }

    @Override
    public InputFile newInputFile(String address) {
        return new LocatedInput(
                address, org.apache.iceberg.Files.localInput(pathOf(address).toFile()));
    }

    @Override
    public OutputFile newOutputFile(String address) {
        return new LocatedOutput(
                address, org.apache.iceberg.Files.localOutput(pathOf(address).toFile()));
    }

    @Override
    public void deleteFile(String address) {
        try {
            Files.deleteIfExists(pathOf(address));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record LocatedInput(String location, InputFile local) implements InputFile {
        @Override
        public long getLength() {
            return local.getLength();
        }

        @Override
        public SeekableInputStream newStream() {
            return local.newStream();
        }

        @Override
        public boolean exists() {
            return local.exists();
        }
    }

    private record LocatedOutput(String location, OutputFile local) implements OutputFile {
        @Override
        public PositionOutputStream create() {
            return local.create();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return local.createOrOverwrite();
        }

        @Override
        public InputFile toInputFile() {
            return new LocatedInput(location, local.toInputFile());
        }
    }
}
