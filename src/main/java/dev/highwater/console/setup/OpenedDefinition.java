package dev.highwater.console.setup;

import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.Source;
import dev.highwater.console.FormErrors;
import java.util.List;

/** A stored definition as it was when its form was opened. */
record OpenedDefinition(DefinitionJson definition, String eTag) {

    static OpenedDefinition of(Source source) {
        return new OpenedDefinition(DefinitionJson.of(source.definition()), source.eTag());
    }

    static OpenedDefinition of(LakeTable table) {
        return new OpenedDefinition(DefinitionJson.of(table.definition()), table.eTag());
    }

    /** For a save that was refused because the definition has become the other one. */
    FormErrors overtakenBy(OpenedDefinition other) {
        List<String> theirs = definition.differences(other.definition);
        return new FormErrors(
                ("Nothing was saved, because someone has changed %s in the meantime. The form now holds their version"
                                + " with your changes on top%s. Check it, and save again.")
                        .formatted(
                                ChangeWords.of(theirs),
                                theirs.contains("columns")
                                        ? ". If you changed the columns too, yours replace theirs"
                                        : ""),
                List.of());
    }
}
