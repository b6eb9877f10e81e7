package dev.highwater.input.changes;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeInput;
import dev.highwater.input.Listing;
import dev.highwater.input.pattern.PatternLister;
import dev.highwater.input.pattern.Selector;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.storage.Storage;
import java.util.stream.Stream;

/** The initial files of a change log, and its files of changes. */
public record ChangesInput(Storage storage, Input.Changes input) implements LakeInput {

    @Override
    public Listing list(HourWindow window) {
        Stream<Selector> initial =
                Stream.ofNullable(input.initial()).map(pattern -> Selector.undated(pattern, FileRole.FULL));
        Stream<Selector> changes = input.patterns().stream().map(Selector::dated);
        return PatternLister.list(
                storage, input, Stream.concat(initial, changes).toList(), window);
    }

    @Override
    public MissingFile missingFile() {
        return MissingFile.EXPIRED;
    }

    @Override
    public String baseName() {
        return "the change log";
    }
}
