package dev.highwater.cli.files;

import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.JsonField;
import dev.highwater.model.WireName;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What a field of a definition holds, as its record says. YAML leaves that open: {@code 010} may be text or a number. */
sealed interface Shape {

    static Fields source() {
        return Fields.SOURCE;
    }

    static Fields table() {
        return Fields.TABLE;
    }

    /** Of the value under a key. What no record knows is plain JSON, which the service refuses or takes. */
    default Shape field(String name) {
        return Leaf.JSON;
    }

    /** Of the items of a list. */
    default Shape item() {
        return Leaf.JSON;
    }

    enum Leaf implements Shape {
        TEXT,
        /** An item of a list of texts, which cannot be null. */
        LISTED_TEXT,
        TEXT_OR_LIST,
        BOOLEAN,
        INTEGER,
        NUMBER,
        /** A value that the service turns into the text that a file would hold, or a list of those. */
        LITERAL,
        /** The same, except that a list or a mapping is a JSON document. */
        LITERAL_OR_JSON,
        JSON;

        @Override
        public Shape item() {
            return switch (this) {
                case TEXT_OR_LIST -> LISTED_TEXT;
                case LITERAL -> LITERAL;
                default -> JSON;
            };
        }
    }

    record Choice(List<String> names) implements Shape {}

    record ListOf(Shape item) implements Shape {}

    /** A record, with its members by their names in JSON, in the API's order. */
    record Fields(Class<?> type, Map<String, Member> members) implements Shape {

        private static final Fields SOURCE = of(SourceDefinition.class);
        private static final Fields TABLE = of(TableDefinition.class);

        @Override
        public Shape field(String name) {
            Member member = members.get(name);
            return member == null ? Leaf.JSON : member.shape();
        }

        private static Fields of(Class<?> type) {
            Map<String, Member> members = new LinkedHashMap<>();
            for (JsonField field : JsonField.allOf(type)) {
                members.put(field.name(), new Member(shapeOf(field.declared().getGenericType(), field.name()), field));
            }
            return new Fields(type, Collections.unmodifiableMap(members));
        }

        private static Shape shapeOf(Type type, String name) {
            if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
                Shape item = shapeOf(list.getActualTypeArguments()[0], name);
                return new ListOf(item == Leaf.TEXT ? Leaf.LISTED_TEXT : item);
            } else if (type == String.class) {
                return Leaf.TEXT;
            } else if (type == Boolean.class) {
                return Leaf.BOOLEAN;
            } else if (type == Integer.class) {
                return Leaf.INTEGER;
            } else if (type == JsonNode.class) {
                return switch (name) {
                    case "pattern" -> Leaf.TEXT_OR_LIST;
                    case "maxBadPercent", "maxDeletePercent" -> Leaf.NUMBER;
                    case "value", "upsert", "delete", "truncate", "ignore" -> Leaf.LITERAL;
                    case "default" -> Leaf.LITERAL_OR_JSON;
                    default -> throw new IllegalArgumentException("Say what the JSON in " + name + " holds");
                };
            } else if (type instanceof Class<?> choice && choice.isEnum()) {
                return new Choice(WireName.allOf(choice));
            } else if (type instanceof Class<?> nested && nested.isRecord()) {
                return of(nested);
            }
            throw new IllegalArgumentException("A definition cannot hold a " + type);
        }
    }

    record Member(Shape shape, JsonField field) {}
}
