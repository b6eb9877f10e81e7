package dev.highwater.console;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts a message that was written for the API into the words of the forms: "set csv.header to false" becomes "set
 * “Header row” to “No, columns in order”". Only a name that no prose has is replaced, one with a dot or a capital within it,
 * and only where a message does not cite the user.
 */
public final class FormWords {

    /** Messages put values in quotes, and lists of columns in brackets. */
    private static final String CITED = "(?<![^\\s(])'.{0,200}?'(?![^\\s.,;:)])|(?<!\\S)\\([^()]{0,2000}\\)";

    private static final String NAME = "(?<!\\S)(?<name>[a-z][\\w.\\[\\]]{0,80}[\\w\\]])(?=[.,;]?(?:\\s|$))";

    /** What follows these is a name of the user's. */
    private static final Pattern INTRODUCES = Pattern.compile("(?i)\\b(?:columns?|fields?|names|named|variables?:?) $");

    private static final Pattern IN_A_LIST = Pattern.compile("(?:^|[,:] )$");
    private static final Pattern AS_SUBJECT = Pattern.compile(" (?:is|must|names|has|needs|cannot) ");
    private static final Pattern VALUES = Pattern.compile("( to | is )(\\w+|\"\")(?: or (\\w+))?");
    private static final Pattern NOUN = Pattern.compile(" column\\b");
    private static final int LOOK_BEHIND = 16;

    private FormWords() {}

    /** Also leaves alone what the message is known to cite as the user's own, such as a path or the name of a column. */
    public static String of(String message, List<String> own) {
        String cited = Stream.concat(
                        own.stream()
                                .filter(text -> !text.isEmpty())
                                .map(text -> "(?<!\\S)" + Pattern.quote(text) + "(?=[.,;:]?(?:\\s|$))"),
                        Stream.of(CITED))
                .collect(Collectors.joining("|"));
        Matcher word = Pattern.compile(cited + "|" + NAME).matcher(message);
        StringBuilder worded = new StringBuilder();
        int done = 0;
        while (word.find()) {
            Optional<String> field = word.group("name") == null ? Optional.empty() : fieldAt(word, message, done);
            if (field.isPresent() && word.start() >= done) {
                worded.append(message, done, word.start()).append(nameOf(field.get()));
                done = appendValues(field.get(), message, word.end(), worded);
            }
        }
        return worded.append(message, done, message.length()).toString();
    }

    /** As in "“Value” of condition 1". */
    public static String nameOf(String field) {
        Optional<String> element = FieldLabels.elementOf(field);
        if (element.isPresent() && field.matches("[^\\[]*\\[\\d+]")) {
            return element.get();
        }
        return quoted(FieldLabels.of(field)) + element.map(" of "::concat).orElse("");
    }

    /** @param lastField where the last name of a field has ended, which a list of them goes on from */
    private static Optional<String> fieldAt(MatchResult word, String message, int lastField) {
        String name = word.group();
        String before = message.substring(Math.max(0, word.start() - LOOK_BEHIND), word.start());
        if (INTRODUCES.matcher(before).find()) {
            return Optional.empty();
        }
        if (name.contains(".") || name.contains("[")) {
            return FieldLabels.find(name).map(label -> name);
        }
        boolean isListed = IN_A_LIST.matcher(before).find()
                && (lastField == 0 || word.start() != lastField + ", ".length())
                && !AS_SUBJECT
                        .matcher(message)
                        .region(word.end(), message.length())
                        .lookingAt();
        return isListed || name.chars().noneMatch(Character::isUpperCase)
                ? Optional.empty()
                : FieldLabels.endingIn(name);
    }

    /** Words the choices that follow a field's name, and gives the place at which the message goes on. */
    private static int appendValues(String field, String message, int from, StringBuilder worded) {
        Matcher noun = NOUN.matcher(message).region(from, message.length());
        if (noun.lookingAt() && FieldLabels.of(field).endsWith(" column")) {
            return noun.end();
        }
        Map<String, String> choices = ChoiceLabels.of(field);
        if (choices.containsKey(ChoiceLabels.NO_QUOTE)) {
            choices.put("\"\"", choices.get(ChoiceLabels.NO_QUOTE));
        }
        Matcher values = VALUES.matcher(message).region(from, message.length());
        if (!values.lookingAt() || !choices.containsKey(values.group(2))) {
            return from;
        }
        worded.append(values.group(1)).append(quoted(choices.getOrDefault(values.group(2), "")));
        String other = values.group(3) == null ? null : choices.get(values.group(3));
        if (other == null) {
            return values.end(2);
        }
        worded.append(" or ").append(quoted(other));
        return values.end();
    }

    private static String quoted(String label) {
        return "“" + label + "”";
    }
}
