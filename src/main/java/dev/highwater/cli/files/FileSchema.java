package dev.highwater.cli.files;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.stream.Stream;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The JSON Schema of a document, made from the definitions' records. It is of draft 7, which editors know best. */
final class FileSchema {

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private FileSchema() {}

    static String text() {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return JsonMapper.shared().writer().with(layout).writeValueAsString(document()) + "\n";
    }

    private static ObjectNode document() {
        ObjectNode source = fields(Shape.source())
                .put("description", "A source's definition, or its name alone to leave its other tables as they are.");
        source.set("type", texts("object", "string"));
        source.set("required", texts("name", "storage"));
        ObjectNode table = fields(Shape.table()).put("type", "object");
        ObjectNode tables = ofTypes("array", "null")
                .put("description", "Tables of that source.")
                .set("items", table);

        ObjectNode document = JSON.objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Highwater definitions")
                .put("type", "object")
                .set("required", texts(DefinitionFiles.SOURCE));
        document.putObject("properties").set(DefinitionFiles.SOURCE, source).set(DefinitionFiles.TABLES, tables);
        document.putObject("patternProperties")
                .putObject("^" + DefinitionFiles.EXTENSION_PREFIX)
                .put("description", "Holds anchors, and is otherwise ignored.");
        document.put("additionalProperties", false)
                .putObject("definitions")
                .putObject("variable")
                .put("type", "string")
                .put("pattern", "(^|[^$])(\\$\\$)*\\$\\{[A-Za-z_]");
        return document;
    }

    private static ObjectNode fields(Shape.Fields fields) {
        ObjectNode schema = ofTypes("object", "null");
        Schema declared = fields.type().getAnnotation(Schema.class);
        if (declared != null && declared.requiredProperties().length > 0) {
            schema.set("required", texts(declared.requiredProperties()));
        }
        ObjectNode properties = schema.putObject("properties");
        fields.members().forEach((name, member) -> {
            if (!name.equals(DefinitionFiles.FULL_REFRESH)) {
                properties.set(name, described(of(member.shape()), member));
            }
        });
        return schema.put("additionalProperties", false);
    }

    private static ObjectNode described(ObjectNode schema, Shape.Member member) {
        Schema declared = member.field().declared().getAnnotation(Schema.class);
        if (member.field().isSecret()) {
            return schema.put(
                    "description", "A secret: take it from a variable. A stored one is kept if this is left out.");
        }
        return declared == null || declared.description().isEmpty()
                ? schema
                : schema.put("description", declared.description());
    }

    private static ObjectNode of(Shape shape) {
        if (shape instanceof Shape.Fields fields) {
            return fields(fields);
        }
        if (shape instanceof Shape.ListOf list) {
            return ofTypes("array", "null").set("items", of(list.item()));
        }
        if (shape instanceof Shape.Choice choice) {
            return orVariable(JSON.objectNode()
                    .set("enum", texts(choice.names().toArray(String[]::new)).addNull()));
        }
        return switch ((Shape.Leaf) shape) {
            case TEXT, LISTED_TEXT -> scalar();
            case BOOLEAN -> orVariable(ofTypes("boolean", "null"));
            case INTEGER -> orVariable(ofTypes("integer", "null"));
            case NUMBER -> orVariable(ofTypes("number", "null"));
            case TEXT_OR_LIST, LITERAL -> scalar("array").set("items", scalar());
            case LITERAL_OR_JSON, JSON -> scalar("array", "object");
        };
    }

    /** An editor takes 0123 for a number and NULL for null, though both are text to a field that holds text. */
    private static ObjectNode scalar(String... furtherTypes) {
        return JSON.objectNode()
                .set("type", texts("string", "number", "boolean", "null").addAll(texts(furtherTypes)));
    }

    private static ObjectNode orVariable(ObjectNode schema) {
        ObjectNode either = JSON.objectNode();
        either.putArray("anyOf").add(schema).addObject().put("$ref", "#/definitions/variable");
        return either;
    }

    private static ObjectNode ofTypes(String... types) {
        return JSON.objectNode().set("type", texts(types));
    }

    private static ArrayNode texts(String... texts) {
        ArrayNode array = JSON.arrayNode();
        Stream.of(texts).forEach(array::add);
        return array;
    }
}
