package dev.highwater.console.setup;

import dev.highwater.access.Caller;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.Source;
import dev.highwater.catalog.UnsavedLake;
import dev.highwater.definition.IcebergCatalogDefinition;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.discovery.Discovery;
import dev.highwater.discovery.FolderItem;
import dev.highwater.discovery.Inspector;
import dev.highwater.format.CsvHints;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Lake;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import dev.highwater.web.Submitted;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.MultiValueMap;
import org.springframework.web.servlet.ModelAndView;

/** Reads the lake of a draft, whose source may be unsaved. */
@Component
record DraftLake(Catalog catalog, UnsavedLake unsaved, Inspector inspector) {

    private static final int ENTRIES_PER_PAGE = 200;

    /** @param after the last name of the page before, or nothing */
    Page<FolderItem> browse(SourceDraft draft, String path, List<String> after, Caller caller) {
        return read(
                draft,
                caller,
                lake -> inspector.browse(lake.storage(), path, new PageRequest(ENTRIES_PER_PAGE, after)));
    }

    /** The outermost namespaces of the draft's catalog. Empty if it has no catalog. */
    Optional<List<String>> namespaces(SourceDraft draft, Caller caller) {
        return read(draft, caller, lake -> Optional.ofNullable(lake.catalog()).map(inspector::namespaces));
    }

    /** Reads the draft's folder, and gives what that does to its tables. */
    UnaryOperator<Candidates> discover(SourceDraft draft, Caller caller) {
        List<LakeTable> defined = definedTables(draft);
        Discovery found = read(draft, caller, lake -> inspector.discover(lake, Submitted.of(draft.folder()), defined));
        List<DefinitionJson> definitions = defined.stream()
                .map(table -> DefinitionJson.of(table.definition()))
                .toList();
        return tables -> tables.found(found, draft.place(), definitions);
    }

    Discovery discoverAgain(SourceDraft draft, TableSpec table, CsvHints hints, Caller caller) {
        return read(draft, caller, lake -> inspector.discoverAgain(lake, table.input(), hints));
    }

    ModelAndView preview(SourceDraft draft, TableForm table, MultiValueMap<String, String> posted, Caller caller) {
        return PreviewPane.of(
                table, posted, body -> read(draft, caller, lake -> inspector.preview(draft.existing(), lake, body)));
    }

    @Nullable
    Source present(SourceDraft draft) {
        String name = draft.existing();
        return name == null ? null : catalog.source(name);
    }

    List<LakeTable> definedTables(SourceDraft draft) {
        Source source = present(draft);
        return source == null ? List.of() : catalog.tablesOf(source);
    }

    /** Only the storage and the catalog count here: a fault in the name or the schedule is no reason not to look. */
    private <T> T read(SourceDraft draft, Caller caller, Function<Lake, T> reader) {
        Source source = present(draft);
        if (source != null && draft.purpose() == Purpose.ADD_TABLES) {
            return reader.apply(catalog.lakeOf(source));
        }
        DefinitionJson definition = DefinitionJson.empty();
        definition.set("name", source == null ? "unsaved" : source.name());
        definition.json().setAll(draft.form().toSend().json().retain("storage", IcebergCatalogDefinition.FIELD));
        return unsaved.read(definition.as(SourceDefinition.class), source, caller, reader);
    }
}
