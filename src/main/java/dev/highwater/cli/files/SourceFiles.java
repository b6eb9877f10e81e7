package dev.highwater.cli.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** All that the files say about one source. */
public final class SourceFiles {

    private static final Pattern TABLE_FIELD = Pattern.compile("tables\\[(\\d{1,9})](.*)", Pattern.DOTALL);

    private final String name;
    private final Place firstMention;
    private final List<Located> tables = new ArrayList<>();
    private final Map<String, Place> tableNames = new HashMap<>();
    private @Nullable Located source;

    SourceFiles(String name, Place firstMention) {
        this.name = name;
        this.firstMention = firstMention;
    }

    public String name() {
        return name;
    }

    /** Empty if the files only name the source. */
    public Optional<ObjectNode> source() {
        return Optional.ofNullable(source).map(Located::tree);
    }

    public List<ObjectNode> tables() {
        return tables.stream().map(Located::tree).toList();
    }

    /**
     * Such as {@code shop.yaml:12}. A field that is absent has the place of its nearest parent.
     *
     * @param field such as {@code source.storage.path} or {@code tables[3].columns[1].type}
     */
    public String placeOf(String field) {
        Matcher ofTable = TABLE_FIELD.matcher(field);
        if (ofTable.matches() && Integer.parseInt(ofTable.group(1)) < tables.size()) {
            return tables.get(Integer.parseInt(ofTable.group(1)))
                    .placeOf(ofTable.group(2))
                    .toString();
        }
        if (source == null) {
            return firstMention.toString();
        }
        return source.placeOf(field.startsWith("source.") ? field.substring("source".length()) : "")
                .toString();
    }

    void define(Located definition, Faults faults) {
        if (source == null) {
            source = definition;
        } else {
            faults.add(
                    definition.start(),
                    "the source %s is already defined at %s. Write its name alone here"
                            .formatted(name, source.start()));
        }
    }

    void add(Located table, Faults faults) {
        tables.add(table);
        JsonNode tableName = table.tree().path("name");
        Place earlier = tableName.isString() ? tableNames.putIfAbsent(tableName.stringValue(), table.start()) : null;
        if (earlier != null) {
            faults.add(
                    table.start(),
                    "the table %s of %s is already defined at %s".formatted(tableName.stringValue(), name, earlier));
        }
    }
}
