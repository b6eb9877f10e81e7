package dev.highwater.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.cli.files.DefinitionWriter.Note;
import dev.highwater.definition.AuthDefinition;
import dev.highwater.definition.AuthDefinition.AuthType;
import dev.highwater.definition.CatalogAuthDefinition.CatalogAuthType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

class DefinitionWriterTest extends FilesTest {

    @Test
    void laysDefinitionsOutForPeople() {
        String text = DefinitionWriter.defining(json("""
                        {"webhooks": [{"url": "https://example.com/hook"}], "schedule": {"cron": "0 5 * * * *"}, "name": "shop",
                         "storage": {"type": "adls", "account": "0123", "auth": {"type": "servicePrincipal"}}}"""))
                .table(
                        json("""
                        {"primaryKey": ["id"], "name": "orders", "input": {"pattern": "in/{*}.csv", "type": "fileset"},
                         "columns": [{"type": "integer", "name": "id"}, {"name": "no", "sourceName": "Größe in $"},
                                     {"name": "long", "expression": "%s"}]}""".formatted("a + ".repeat(23) + "a")),
                        List.of(
                                new Note("id", "First\rsecond"),
                                new Note(null, "word ".repeat(25)),
                                new Note("gone", "Left out")))
                .draft(json("""
                        {"name": "visits", "columns": [{"name": "at"}]}"""), List.of(new Note(null, "Decide"), new Note("at", "Guessed")))
                .comment("The end")
                .text();

        assertThat(text).isEqualTo("""
                source:
                  name: shop
                  storage:
                    type: adls
                    account: '0123'
                    auth:
                      type: servicePrincipal
                      # A stored secret is kept if it is left out. To set it, add:
                      # clientSecret: ${SHOP_STORAGE_CLIENT_SECRET}
                  schedule: {cron: 0 5 * * * *}
                  webhooks:
                    - url: 'https://example.com/hook'
                      # A stored secret is kept if it is left out. To set it, add:
                      # secret: ${SHOP_WEBHOOK_1_SECRET}

                tables:
                  #%s
                  #   word word
                  # gone: Left out
                  - name: orders
                    input: {type: fileset, pattern: 'in/{*}.csv'}
                    columns:
                      # First
                      # second
                      - {name: id, type: integer}
                      - {name: 'no', sourceName: Größe in $$}
                      - name: long
                        expression: %sa
                    primaryKey: [id]

                  # Decide
                #   - name: visits
                #     columns:
                #       # Guessed
                #       - {name: at}

                  # The end
                """.formatted(" word".repeat(23), "a + ".repeat(23)));
    }

    @Test
    void knowsTheSecretOfEachTypeOfCredentials() {
        for (AuthType type : AuthType.values()) {
            String field = new AuthDefinition(type, null, null, null, null, null, null, null)
                    .sentSecret()
                    .map(secret -> secret.field().replace("storage.auth.", ""))
                    .orElse(null);
            assertThat(SecretHints.SECRET_OF_TYPE.get(type.wireName())).isEqualTo(field);
        }
        assertThat(CatalogAuthType.values())
                .filteredOn(type -> type != CatalogAuthType.NONE)
                .allMatch(type -> SecretHints.SECRET_OF_TYPE.containsKey(type.wireName()));
    }

    @Test
    void whatIsWrittenIsReadAsTheSameTrees() {
        environment.put("HOME", "expanded");
        for (int seed = 0; seed < 150; seed++) {
            Hostile hostile = new Hostile(new Random(seed));
            ObjectNode source = hostile.named("s", Shape.source());
            ObjectNode table = hostile.named("t", Shape.table());
            ObjectNode draft = hostile.named("d", Shape.table());

            String text = DefinitionWriter.defining(source)
                    .comment(hostile.note())
                    .draft(draft, hostile.notesOn(draft))
                    .table(table, hostile.notesOn(table))
                    .text();

            SourceFiles files = read(text);
            assertThat(files.source().orElseThrow().toString())
                    .as("Seed %d", seed)
                    .isEqualTo(source.toString());
            assertThat(files.tables().toString())
                    .as("Seed %d", seed)
                    .isEqualTo(List.of(table).toString());
            assertThat(read(text.replace("\n# ", "\n")).tables().toString())
                    .as("Seed %d", seed)
                    .isEqualTo(List.of(draft, table).toString());
            assertThat(text).as("Seed %d", seed).doesNotContainPattern("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202E&&[^\\n]]");
        }
    }

    /** Makes definitions of the right types, whose texts are all that YAML or a variable could mistake. */
    private record Hostile(Random random) {

        private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
        private static final List<String> PIECES = Stream.concat(
                        Stream.of(
                                ("no on null NULL ~ true 010 1.10 1e3 -0 7 2024-01-01 .inf << = --- ... $ $$ ${HOME} ${ ${A:-b} "
                                                + "' \" \\ # : - ? , [ ] { } & * ! !!str | > % @ ` a name é 漢 😀")
                                        .split(" ")),
                        Stream.of(
                                "",
                                " ",
                                "  ",
                                ": ",
                                " #",
                                "- ",
                                "? ",
                                "\n",
                                "\r",
                                "\r\n",
                                "\t",
                                "\0",
                                "\33",
                                "\177",
                                "\u0085",
                                "\u009B",
                                "\u00A0",
                                "\u2028",
                                "\u2029",
                                "\u202E",
                                "\uFEFF",
                                "\uFFFF",
                                "\n  - name: injected\n",
                                "long ".repeat(210)))
                .toList();

        ObjectNode named(String prefix, Shape.Fields shape) {
            ObjectNode definition = JSON.objectNode().put("name", prefix + text());
            definition.setAll(((ObjectNode) of(shape, 0)).remove(List.of("name", DefinitionFiles.FULL_REFRESH)));
            return definition;
        }

        String note() {
            return text() + (random.nextInt(9) == 0 ? "\uD83D" : "") + text() + text();
        }

        List<Note> notesOn(JsonNode table) {
            List<Note> notes = new ArrayList<>(List.of(new Note(null, note()), new Note(text(), note())));
            table.path("columns")
                    .forEach(column -> notes.add(new Note(column.path("name").asString(""), note())));
            return notes;
        }

        private JsonNode of(Shape shape, int depth) {
            if (shape instanceof Shape.Fields fields) {
                ObjectNode object = JSON.objectNode();
                fields.members().forEach((name, member) -> {
                    if (random.nextBoolean()) {
                        object.set(name, of(member.shape(), depth));
                    }
                });
                return object;
            }
            if (shape instanceof Shape.ListOf) {
                return list(() -> of(shape.item(), depth));
            }
            return switch (shape instanceof Shape.Leaf leaf ? leaf : Shape.Leaf.TEXT) {
                case TEXT, LISTED_TEXT -> JSON.stringNode(text());
                case TEXT_OR_LIST ->
                    random.nextBoolean() ? JSON.stringNode(text()) : list(() -> JSON.stringNode(text()));
                case BOOLEAN -> JSON.booleanNode(random.nextBoolean());
                case INTEGER -> JSON.numberNode(random.nextInt());
                case NUMBER -> number();
                case LITERAL -> random.nextBoolean() ? scalar() : list(this::scalar);
                case LITERAL_OR_JSON, JSON -> depth > 2 || random.nextBoolean() ? scalar() : document(depth + 1);
            };
        }

        private JsonNode document(int depth) {
            ArrayNode values = list(() -> of(Shape.Leaf.JSON, depth));
            ObjectNode object = JSON.objectNode();
            values.forEach(value -> object.set(text(), value));
            return random.nextBoolean() ? values : object;
        }

        private JsonNode scalar() {
            return switch (random.nextInt(6)) {
                case 0 -> JSON.nullNode();
                case 1 -> JSON.booleanNode(random.nextBoolean());
                case 2 -> number();
                default -> JSON.stringNode(text());
            };
        }

        private JsonNode number() {
            BigInteger digits = new BigInteger(random.nextInt(90), random).subtract(BigInteger.TEN);
            return JSON.numberNode(new BigDecimal(digits, random.nextBoolean() ? 0 : random.nextInt(-10, 50)));
        }

        private ArrayNode list(Supplier<JsonNode> item) {
            return JSON.arrayNode()
                    .addAll(Stream.generate(item).limit(random.nextInt(4)).toList());
        }

        private String text() {
            return random.ints(random.nextInt(1, 4), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
        }
    }
}
