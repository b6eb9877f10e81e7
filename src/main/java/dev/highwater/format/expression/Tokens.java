package dev.highwater.format.expression;

import static java.util.stream.Collectors.joining;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of an expression, and the parser's place among them. */
final class Tokens {

    enum Kind {
        WORD,
        QUOTED_NAME,
        TEXT,
        NUMBER,
        SIGN,
        END
    }

    /**
     * @param value without its quotes, or in lower case if it is a word
     * @param position of its first character, from 1
     */
    record Token(Kind kind, String value, int position) {

        boolean is(String wordOrSign) {
            return (kind == Kind.WORD || kind == Kind.SIGN) && value.equals(wordOrSign);
        }

        String written() {
            return switch (kind) {
                case QUOTED_NAME -> '"' + value.replace("\"", "\"\"") + '"';
                case TEXT -> "'" + value.replace("'", "''") + "'";
                case WORD, NUMBER, SIGN, END -> value;
            };
        }
    }

    /** Has a group for each kind, in their order. */
    private static final Pattern TOKEN = Pattern.compile("""
            \\s*+(?: ([\\p{L}_][\\p{L}\\p{M}\\p{N}_$]*+)
                  | "((?:[^"]++|"{2})++)"
                  | '((?:[^']++|'')*+)'
                  | ((?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?+(?![\\p{L}_.]))
                  | (?!--|/\\*)(->>|->|\\#>>|\\#>|::|\\|\\||<>|!=|<=|>=|!?~\\*?|[-+*/%^<>=?(),])
                  | (\\z))""", Pattern.COMMENTS);

    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    private final List<Token> tokens = new ArrayList<>();
    private int next;

    Tokens(String text) {
        Matcher found = TOKEN.matcher(text);
        int from = 0;
        do {
            if (!found.region(from, text.length()).lookingAt()) {
                throw unreadable(text.substring(from).stripLeading(), text.length());
            }
            tokens.add(tokenOf(found));
            from = found.end();
        } while (tokens.get(tokens.size() - 1).kind() != Kind.END);
    }

    Token peek() {
        return tokens.get(next);
    }

    Token afterNext() {
        return tokens.get(Math.min(next + 1, tokens.size() - 1));
    }

    Token take(Kind kind, String expected) {
        if (peek().kind() != kind) {
            throw unexpected(expected);
        }
        return tokens.get(next++);
    }

    /** Takes these words or signs, if they all come next. */
    boolean take(List<String> phrase) {
        for (int i = 0; i < phrase.size(); i++) {
            if (!tokens.get(next + i).is(phrase.get(i))) {
                return false;
            }
        }
        next += phrase.size();
        return true;
    }

    boolean take(String wordOrSign) {
        return take(List.of(wordOrSign));
    }

    void expect(String wordOrSign) {
        if (!take(wordOrSign)) {
            throw unexpected("'" + wordOrSign + "'");
        }
    }

    /** From here on it is written in quotes. */
    String takeColumnName() {
        Token name = new Token(Kind.QUOTED_NAME, peek().value(), peek().position());
        tokens.set(next++, name);
        return name.value();
    }

    BadValue unexpected(String expected) {
        return new BadValue(
                peek().kind() == Kind.END
                        ? "ends where it needs " + expected
                        : "has %s at character %d, where it needs %s"
                                .formatted(Excerpt.quoted(peek().value()), peek().position(), expected));
    }

    /** The same for two texts that differ only in spaces, in capitals, or in quotes around names. */
    String written() {
        return tokens.stream().map(Token::written).collect(joining(" ")).strip();
    }

    private static Token tokenOf(Matcher found) {
        int group = 1;
        while (found.group(group) == null) {
            group++;
        }
        Kind kind = Kind.values()[group - 1];
        String text = found.group(group);
        int start = found.start(group);
        return switch (kind) {
            case WORD ->
                new Token(
                        kind,
                        CAPITAL.matcher(text)
                                .replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT)),
                        start + 1);
            case QUOTED_NAME -> new Token(kind, text.replace("\"\"", "\""), start);
            case TEXT -> new Token(kind, text.replace("''", "'"), start);
            case NUMBER, SIGN, END -> new Token(kind, text.equals("!=") ? "<>" : text, start + 1);
        };
    }

    private static BadValue unreadable(String rest, int length) {
        int position = length - rest.length() + 1;
        if (rest.startsWith("--") || rest.startsWith("/*")) {
            return new BadValue("has a comment at character %d, which it must not".formatted(position));
        }
        return new BadValue(
                rest.startsWith("'") || rest.startsWith("\"")
                        ? "has a quote at character %d that is not closed".formatted(position)
                        : "cannot be read from character %d on: %s".formatted(position, Excerpt.quoted(rest)));
    }
}
