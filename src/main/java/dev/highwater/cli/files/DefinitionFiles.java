package dev.highwater.cli.files;

import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.Shell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import tools.jackson.databind.JsonNode;

/** Reads files of definitions, and puts together what they say about each source. The service validates the definitions. */
public final class DefinitionFiles {

    static final String SOURCE = "source";
    static final String TABLES = "tables";
    static final String EXTENSION_PREFIX = "x-";

    /** The API takes it with a table, but as a request. In a file it would be made at every apply. */
    static final String FULL_REFRESH = "fullRefresh";

    private final Faults faults = new Faults();
    private final Trees trees;
    private final Map<String, SourceFiles> sources = new LinkedHashMap<>();

    private DefinitionFiles(Shell shell) {
        this.trees = new Trees(shell.environment(), faults);
    }

    /**
     * The sources in the order in which they first appear.
     *
     * @param paths files, folders, or {@code -} for standard input
     * @throws CommandFailure with a line for each fault
     */
    public static List<SourceFiles> read(Shell shell, List<String> paths) {
        DefinitionFiles files = new DefinitionFiles(shell);
        new InputFiles(shell, files.faults, files::readFile).read(paths);
        files.faults.failIfAny();
        return List.copyOf(files.sources.values());
    }

    private void readFile(String name, String text) {
        for (Node document : YamlDocuments.parse(name, text, faults)) {
            if (document instanceof MappingNode mapping) {
                readDocument(mapping);
            } else {
                faults.add(Place.of(document.getStartMark()), "a document must be a mapping with source and tables");
            }
        }
    }

    private void readDocument(MappingNode document) {
        Map<String, NodeTuple> entries = trees.entries(document, 0);
        entries.forEach((key, entry) -> {
            if (!key.equals(SOURCE) && !key.equals(TABLES) && !key.startsWith(EXTENSION_PREFIX)) {
                faults.add(
                        Trees.placeOf(entry),
                        Trees.named(key)
                                + " is not known here. A document has source, tables, and keys that start with x-");
            }
        });
        Optional<SourceFiles> source = source(entries.get(SOURCE), document);
        for (Located table : tables(entries.get(TABLES))) {
            source.ifPresent(files -> files.add(table, faults));
        }
    }

    private Optional<SourceFiles> source(@Nullable NodeTuple entry, MappingNode document) {
        if (entry == null) {
            faults.add(Place.of(document.getStartMark()), "source is required: a source's definition, or its name");
            return Optional.empty();
        }
        Place place = Trees.placeOf(entry);
        if (entry.getValueNode() instanceof MappingNode mapping) {
            Located definition = trees.definition(mapping, Shape.source(), place);
            Optional<SourceFiles> source = named(definition.tree().path("name"), definition.placeOf(".name"));
            source.ifPresent(files -> files.define(definition, faults));
            return source;
        }
        if (entry.getValueNode() instanceof ScalarNode name) {
            return named(trees.scalar(name, Shape.source()), place);
        }
        faults.add(place, "source cannot be a list. Give each source a document, with --- between them");
        return Optional.empty();
    }

    private Optional<SourceFiles> named(JsonNode name, Place place) {
        if (!name.isString() || name.stringValue().isBlank()) {
            faults.add(place, "the source needs a name");
            return Optional.empty();
        }
        return Optional.of(sources.computeIfAbsent(name.stringValue(), first -> new SourceFiles(first, place)));
    }

    private List<Located> tables(@Nullable NodeTuple entry) {
        if (entry == null
                || (entry.getValueNode() instanceof ScalarNode scalar
                        && trees.scalar(scalar, new Shape.ListOf(Shape.table())).isNull())) {
            return List.of();
        }
        if (!(entry.getValueNode() instanceof SequenceNode list)) {
            faults.add(Trees.placeOf(entry), "tables must be a list, with a - before each table");
            return List.of();
        }
        List<Located> tables = new ArrayList<>();
        for (Node item : list.getValue()) {
            Place place = Place.of(item.getStartMark());
            if (!(item instanceof MappingNode mapping)) {
                faults.add(place, "a table must be a mapping with name, input and columns");
                continue;
            }
            Located table = trees.definition(mapping, Shape.table(), place);
            if (table.tree().has(FULL_REFRESH)) {
                faults.add(
                        table.placeOf("." + FULL_REFRESH),
                        "fullRefresh is no part of a definition. Ask for it with apply --full-refresh");
            }
            tables.add(table);
        }
        return tables;
    }
}
