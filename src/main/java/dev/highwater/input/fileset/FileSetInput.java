package dev.highwater.input.fileset;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeInput;
import dev.highwater.input.Listing;
import dev.highwater.input.pattern.PatternLister;
import dev.highwater.input.pattern.Selector;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.storage.Storage;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The files that a pattern picks, all of them upserts. */
public record FileSetInput(Storage storage, Input.FileSet input) implements LakeInput {

    @Override
    public Listing list(HourWindow window) {
        Selector selector = input.looksBackByPath() && window.from() != null
                ? Selector.recent(input.pattern())
                : Selector.undated(input.pattern(), FileRole.UPSERTS);
        return PatternLister.list(storage, input, List.of(selector), window.withoutEnd());
    }

    @Override
    public Optional<Instant> dateOf(String path) {
        try {
            return input.looksBackByPath()
                    ? input.pattern().match(path).flatMap(input.pattern()::dateIn)
                    : Optional.empty();
        } catch (DateTimeException noDate) {
            return Optional.empty(); // a former pattern may have picked such a file
        }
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
