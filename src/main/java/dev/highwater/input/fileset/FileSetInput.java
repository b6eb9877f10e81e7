package dev.highwater.input.fileset;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeInput;
import dev.highwater.input.Listing;
import dev.highwater.input.pattern.PatternLister;
import dev.highwater.input.pattern.Selector;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.storage.Storage;
import java.util.List;

/** The files that a pattern picks, all of them upserts. */
public record FileSetInput(Storage storage, Input.FileSet input) implements LakeInput {

    @Override
    public Listing list(HourWindow window) {
        return PatternLister.list(storage, input, List.of(Selector.undated(input.pattern(), FileRole.UPSERTS)), window);
    }

    @Override
    public MissingFile missingFile() {
        return switch (input.onRemoved()) {
            case KEEP -> MissingFile.KEPT;
            case DELETE -> MissingFile.DELETED;
        };
    }

    @Override
    public String baseName() {
        return "the file set";
    }
}
