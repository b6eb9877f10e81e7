package dev.highwater.cli.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Makes JSON of YAML's nodes, with aliases, merge keys and variables written out. */
final class Trees {

    private static final String MERGE_KEY = "<<";
    private static final Pattern WORD = Pattern.compile("[A-Za-z][A-Za-z_-]{0,23}");

    /** No field of a definition has a longer path. */
    private static final int MAX_PATH_CHARS = 100;

    private final Faults faults;
    private final Scalars scalars;
    private final Allowance allowance;

    Trees(Map<String, String> environment, Faults faults) {
        this.faults = faults;
        this.scalars = new Scalars(new Variables(environment, faults), faults);
        this.allowance = new Allowance(faults);
    }

    /** A key as a fault names it: not at all, if it could be a secret that has lost its place. */
    static String named(String key) {
        return WORD.matcher(key).matches() ? "the key " + key : "a key";
    }

    Located definition(MappingNode node, Shape shape, Place start) {
        Map<String, Place> places = new HashMap<>();
        return new Located((ObjectNode) value(node, shape, "", 0, places), start, places);
    }

    JsonNode scalar(ScalarNode node, Shape shape) {
        return scalars.read(node, shape);
    }

    /** Its own entries, then those that it merges; of several merged mappings the first wins. */
    Map<String, NodeTuple> entries(MappingNode mapping, int depth) {
        allowance.take(mapping.getStartMark(), depth, 0);
        Map<String, NodeTuple> entries = new LinkedHashMap<>();
        List<NodeTuple> merges = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                faults.add(
                        placeOf(entry), "has a list or a mapping as a key. Put text that starts with { or [ in quotes");
                continue;
            }
            allowance.take(key.getStartMark(), depth, key.getValue().length());
            if (key.isPlain() && key.getValue().equals(MERGE_KEY)) {
                merges.add(entry);
                continue;
            }
            NodeTuple earlier = entries.putIfAbsent(key.getValue(), entry);
            if (earlier != null) {
                faults.add(
                        placeOf(entry),
                        "%s is already given on line %d"
                                .formatted(
                                        named(key.getValue()), placeOf(earlier).line()));
            }
        }
        if (merges.size() > 1) {
            faults.add(placeOf(merges.get(1)), "<< is given twice. Merge several mappings with <<: [*first, *second]");
        }
        for (NodeTuple merge : merges) {
            Node value = merge.getValueNode();
            for (Node merged : value instanceof SequenceNode list ? list.getValue() : List.of(value)) {
                if (merged instanceof MappingNode other) {
                    entries(other, depth + 1).forEach((key, entry) -> {
                        allowance.take(merge.getKeyNode().getStartMark(), depth, 0);
                        entries.putIfAbsent(key, entry);
                    });
                } else {
                    faults.add(placeOf(merge), "<< takes a mapping, such as *defaults, or a list of them");
                    break;
                }
            }
        }
        return entries;
    }

    static Place placeOf(NodeTuple entry) {
        return Place.of(entry.getKeyNode().getStartMark());
    }

    private JsonNode value(Node node, Shape shape, String path, int depth, Map<String, Place> places) {
        if (node instanceof ScalarNode scalar) {
            JsonNode value = scalars.read(scalar, shape);
            allowance.take(
                    node.getStartMark(),
                    depth,
                    value.isString()
                            ? value.stringValue().length()
                            : scalar.getValue().length());
            return value;
        }
        if (!node.getTag().equals(Tag.SEQ) && !node.getTag().equals(Tag.MAP)) {
            faults.add(Place.of(node.getStartMark()), "has a tag, which no list or mapping takes");
        }
        if (node instanceof SequenceNode list) {
            allowance.take(node.getStartMark(), depth, 0);
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            for (Node item : list.getValue()) {
                String itemPath = below(path, "[" + array.size() + "]", Place.of(item.getStartMark()), places);
                array.add(value(item, shape.item(), itemPath, depth + 1, places));
            }
            return array;
        }
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        entries((MappingNode) node, depth).forEach((key, entry) -> {
            String fieldPath = below(path, "." + key, placeOf(entry), places);
            object.set(key, value(entry.getValueNode(), shape.field(key), fieldPath, depth + 1, places));
        });
        return object;
    }

    private static String below(String path, String step, Place place, Map<String, Place> places) {
        if (path.length() > MAX_PATH_CHARS) {
            return path;
        }
        String longer = path + step;
        places.put(longer, place);
        return longer;
    }
}
