package dev.highwater.input.synapse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.input.FileAccess;
import dev.highwater.input.LakeFile;
import dev.highwater.model.FileRole;
import dev.highwater.model.Limits;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;

/** A CSV file whose fields the model.json of its time folder names. Its rows depend on both files. */
record SynapseFile(Entry.File model, EntityFields fields) implements FileAccess {

    LakeFile listed(Entry.File file, TimeFolder folder) {
        return new LakeFile(file, FileRole.UPSERTS, folder.time(), List.of(), this);
    }

    @Override
    public OpenFile open(ReadRequest request) {
        return fields.of(request.storage(), model, request.file()).open(request);
    }

    @Override
    public Optional<Entry.File> stored(Storage storage, Entry.File listed) {
        return Optional.of(listed);
    }

    @Override
    public String version(Entry.File listed) {
        return listed.version() + " " + model.version();
    }

    /** Of the entity's field names alone, so that a model which changes in anything else has no file applied again. */
    @Override
    public long digest(Storage storage, Entry.File listed, Limits limits) {
        CRC32 digest = new CRC32();
        fields.of(storage, model, listed)
                .fields()
                .forEach(field -> digest.update((field.name() + "\n").getBytes(UTF_8)));
        return digest.getValue();
    }

    @Override
    public boolean isBytesAlone() {
        return true;
    }

    @Override
    public boolean hasChanged(Storage storage, Entry.File listed) {
        FileAccess plain = new AsListed();
        return plain.hasChanged(storage, listed) || plain.hasChanged(storage, model);
    }
}
