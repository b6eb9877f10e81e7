package dev.highwater.input.delta;

import dev.highwater.input.Listing;
import dev.highwater.input.TableSchema;
import dev.highwater.model.DeltaPosition;
import java.util.List;

/** One version of a Delta table. Its rows are those of its files. */
record DeltaSnapshot(DeltaPosition position, TableSchema schema, List<DeltaFile> files) {

    Listing listing() {
        return Listing.of(files.stream().map(DeltaFile::listed).toList());
    }
}
