package dev.highwater.cli.files;

import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * A definition, and where it was written.
 *
 * @param fields by paths such as {@code .columns[1].type}
 */
record Located(ObjectNode tree, Place start, Map<String, Place> fields) {

    /** The place of the field, or else of its nearest parent. */
    Place placeOf(String path) {
        String at = path;
        while (!at.isEmpty() && !fields.containsKey(at)) {
            at = at.substring(0, Math.max(0, Math.max(at.lastIndexOf('.'), at.lastIndexOf('['))));
        }
        return fields.getOrDefault(at, start);
    }
}
