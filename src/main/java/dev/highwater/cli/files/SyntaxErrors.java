package dev.highwater.cli.files;

import java.util.List;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Says what to do about an error of syntax. The parser's own words quote the file, which may hold a secret. */
final class SyntaxErrors {

    private static final String QUOTE = "Put a value that has one of { } [ ] , : # or starts with a sign in quotes";

    /** @param isAtStart whether the mistake lies where the construct starts, rather than where the parser gave up */
    private record Advice(String parsersWords, boolean isAtStart, String message) {}

    private static final List<Advice> ADVICE = List.of(
            new Advice("TAB", false, "has a tab, where YAML takes only spaces"),
            new Advice(
                    "undefined alias",
                    false,
                    "has an alias without an anchor above it in the same document. Put text that starts with * in quotes"),
            new Advice("while scanning a quoted scalar", true, "opens a quote that is not closed"),
            new Advice(
                    "while scanning a double-quoted scalar",
                    false,
                    "has a backslash that starts no escape. Within single quotes a backslash is text"),
            new Advice("while scanning a simple key", true, "lacks a colon and a space after its key"),
            new Advice(
                    "mapping values are not allowed",
                    false,
                    "has a colon where no key can end. Check the indentation, and put a value with a colon in quotes"),
            new Advice("while parsing a flow", false, "lacks a comma or a closing bracket, here or above. " + QUOTE),
            new Advice(
                    "while parsing a block", false, "does not fit what is above it. Check the indentation. " + QUOTE));

    private static final Advice OTHERWISE = new Advice("", false, "is not valid YAML. " + QUOTE);

    private SyntaxErrors() {}

    static void report(MarkedYamlEngineException error, String text, Faults faults) {
        String words = error.getContext() + " " + error.getProblem();
        Advice advice = ADVICE.stream()
                .filter(each -> words.contains(each.parsersWords()))
                .findFirst()
                .orElse(OTHERWISE);
        Mark mark = (advice.isAtStart() ? error.getContextMark() : error.getProblemMark())
                .or(error::getProblemMark)
                .orElseThrow();
        int offset = text.offsetByCodePoints(0, mark.getIndex());
        int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
        int lineEnd = (text + "\n").indexOf('\n', offset);
        int noBreakSpace = text.indexOf('\u00A0', text.lastIndexOf('\n', lineStart - 2) + 1);
        Place place = new Place(mark.getName(), mark.getLine() + 1);
        String column = "column " + (mark.getColumn() + 1) + " ";
        if (text.startsWith("${", offset - 1)) {
            faults.add(
                    place,
                    column + "has a variable within { } or [ ], where its value must be in quotes, as in \"${NAME}\"");
        } else if (noBreakSpace >= 0 && noBreakSpace < lineEnd) {
            faults.add(
                    place,
                    column + advice.message()
                            + ". This line or the one above has a no-break space, which is no space to YAML");
        } else {
            faults.add(place, column + advice.message());
        }
    }
}
