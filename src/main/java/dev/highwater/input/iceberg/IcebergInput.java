package dev.highwater.input.iceberg;

import dev.highwater.input.FileStatistics;
import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeFile;
import dev.highwater.input.LakeInput;
import dev.highwater.input.Listing;
import dev.highwater.input.Position;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Input;
import dev.highwater.model.StateTime;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import dev.highwater.store.ledger.IcebergPositions;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** An Iceberg table as one run sees it: one metadata file, which is found and read at most once. */
public final class IcebergInput implements LakeInput {

    private final Storage storage;
    private final Supplier<MetadataFile> metadata;
    private final Supplier<IcebergTable> table;

    public IcebergInput(Lake lake, Input.Iceberg input) {
        storage = lake.storage();
        metadata = SingletonSupplier.of(() -> current(lake, input))::obtain;
        table = SingletonSupplier.of(() -> new IcebergTable(storage, metadata.get()))::obtain;
    }

    private static MetadataFile current(Lake lake, Input.Iceberg input) {
        if (!(input instanceof Input.IcebergByName named)) {
            return new MetadataFolder(lake.storage(), ((Input.IcebergByFolder) input).root()).current();
        }
        if (lake.catalog() == null) {
            throw new HighwaterException(
                    ErrorCode.CATALOG_REFUSED,
                    "The source no longer has an icebergCatalog to ask for %s. Add it again".formatted(named.name()));
        }
        return new NamedTable(named.name(), lake.catalog().load(named.name())).metadataIn(lake.storage());
    }

    @Override
    public Listing list(HourWindow window) {
        return table.get().listing();
    }

    @Override
    public MissingFile missingFile() {
        return MissingFile.SUPERSEDED;
    }

    @Override
    public String baseName() {
        return "the Iceberg table";
    }

    @Override
    public boolean holdsDeletes(String path) {
        return table.get().holdsDeletes(path);
    }

    @Override
    public boolean filesShareColumns() {
        return true;
    }

    @Override
    public Optional<FileStatistics> statistics() {
        return Optional.of(table.get().statistics());
    }

    @Override
    public Optional<StateTime> timeOf(List<LakeFile> read) {
        return table.get().committedAt().map(at -> new StateTime(at, false));
    }

    @Override
    public Position position(Session session, Target target) {
        return new SnapshotPosition(storage, metadata, table, new IcebergPositions(session, target));
    }
}
