package dev.highwater.cli.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.comments.CommentLine;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Parses a file into the library's nodes. No scalar gets a type, and an alias is the very node of its anchor. */
final class YamlDocuments extends Composer {

    /** Of a scalar without a tag of its own. */
    static final Tag UNTAGGED = new Tag("untagged scalar");

    private static final Pattern INDENT = Pattern.compile("(?m)^[ \\t]+");

    private final Allowance allowance;
    private int depth;

    private YamlDocuments(LoadSettings settings, String text, Faults faults) {
        super(settings, new ParserImpl(settings, new StreamReader(settings, text)));
        this.allowance = new Allowance(faults);
    }

    /** The documents that hold anything, up to the first error of syntax. */
    static List<Node> parse(String file, String written, Faults faults) {
        String text = withoutTabsOfJson(written);
        LoadSettings settings = LoadSettings.builder()
                .setLabel(file)
                // The library's reader fails where its buffer ends within a surrogate pair.
                .setBufferSize(text.length() + 1)
                .setCodePointLimit(Integer.MAX_VALUE)
                .setMaxAliasesForCollections(Integer.MAX_VALUE)
                .setAllowNonScalarKeys(true)
                .setSchema(new FailsafeSchema() {
                    @Override
                    public ScalarResolver getScalarResolver() {
                        return (value, isPlain) -> UNTAGGED;
                    }
                })
                .build();
        List<Node> documents = new ArrayList<>();
        try {
            new YamlDocuments(settings, text, faults).forEachRemaining(document -> {
                if (!(document instanceof ScalarNode scalar && scalar.getValue().isEmpty())) {
                    documents.add(document);
                }
            });
            if (documents.isEmpty()) {
                faults.add(file, "is empty");
            }
        } catch (MarkedYamlEngineException e) {
            SyntaxErrors.report(e, text, faults);
        } catch (ReaderException e) {
            faults.add(
                    Place.after(file, text.substring(0, text.offsetByCodePoints(0, e.getPosition()))),
                    e.getCodePoint() == 0
                            ? "has a zero byte, as UTF-16 without a byte order mark does. Save the file as UTF-8"
                            : "has a control character. Within double quotes, write it as an escape such as \\x1F");
        } catch (YamlEngineException | IllegalArgumentException e) {
            faults.add(file, "is not YAML 1.2. Check its directives, tags and escapes");
        }
        return documents;
    }

    /** The library takes no tabs for indentation, though JSON does. */
    private static String withoutTabsOfJson(String text) {
        return text.stripLeading().startsWith("{") && !text.contains("\n---")
                ? INDENT.matcher(text).replaceAll(indent -> indent.group().replace('\t', ' '))
                : text;
    }

    @Override
    protected Node composeScalarNode(Optional<Anchor> anchor, List<CommentLine> comments) {
        return bounded(() -> super.composeScalarNode(anchor, comments));
    }

    @Override
    protected SequenceNode composeSequenceNode(Optional<Anchor> anchor) {
        return bounded(() -> super.composeSequenceNode(anchor));
    }

    @Override
    protected Node composeMappingNode(Optional<Anchor> anchor) {
        return bounded(() -> super.composeMappingNode(anchor));
    }

    private <T extends Node> T bounded(Supplier<T> compose) {
        allowance.take(parser.peekEvent().getStartMark(), ++depth, 0);
        T node = compose.get();
        depth--;
        return node;
    }
}
