package dev.highwater.console.setup;

import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.Source;
import dev.highwater.console.FormErrors;
import java.util.List;

/** A stored definition as it was when its form was opened. */
record Opened(Document definition, String eTag) {

    static Opened of(Source source) {
        return new Opened(Document.of(source.definition()), source.eTag());
    }

    static Opened of(LakeTable table) {
        return new Opened(Document.of(table.definition()), table.eTag());
    }

    /** For a save that was refused because the definition has become the other one. */
    FormErrors overtakenBy(Opened other) {
        List<String> theirs = definition.differences(other.definition);
        return new FormErrors(
                ("Nothing was saved, because someone has changed %s in the meantime. The form now holds their version"
                                + " with your changes on top%s. Check it, and save again.")
                        .formatted(
                                FieldWords.of(theirs),
                                theirs.contains("columns")
                                        ? ". If you changed the columns too, yours replace theirs"
                                        : ""),
                List.of());
    }
}
