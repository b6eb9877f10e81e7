package dev.highwater.input.iceberg;

import dev.highwater.storage.Entry;

/**
 * Turns the addresses in a table's metadata into paths under its root, so that a copied table reads its own files.
 *
 * @param address the table's {@code location}
 */
record TableLocation(MetadataFile metadata, String address) {

    String resolve(String file) {
        return Entry.pathOf(metadata.root(), Addresses.below(address, file).orElseThrow(() -> metadata.outside(file)));
    }
}
