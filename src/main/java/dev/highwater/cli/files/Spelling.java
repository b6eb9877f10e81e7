package dev.highwater.cli.files;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import tools.jackson.databind.JsonNode;

/** Spells scalars on one line, so that they mean the same within braces and outside, to any reader of YAML. */
final class Spelling {

    private static final Pattern WORD = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    /** What YAML 1.1 or 1.2 may take for a number, a date, a boolean, null or a merge key. */
    private static final Pattern LIKE_NO_TEXT = Pattern.compile(
            "(?i)[-+.]?[0-9][-+0-9a-fotxz_.: ]*|[-+]?\\.([0-9].*|inf|nan)|y|n|yes|no|on|off|true|false|null|~|<<|=|");

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");
    private static final int MAX_PLAIN_SCALE = 30;

    private final Dump plain = dump(ScalarStyle.PLAIN);
    private final Dump quoted = dump(ScalarStyle.SINGLE_QUOTED);
    private final Dump escaped = dump(ScalarStyle.DOUBLE_QUOTED);
    private final Map<String, String> known = new HashMap<>();

    String value(JsonNode scalar) {
        if (scalar.isString()) {
            return text(Variables.escaped(scalar.stringValue()));
        }
        if (scalar.isFloatingPointNumber()) {
            BigDecimal number = scalar.decimalValue();
            return number.scale() >= 0 && number.scale() <= MAX_PLAIN_SCALE
                    ? number.toPlainString()
                    : "!!float " + number;
        }
        return scalar.isNull() ? "null" : scalar.asString();
    }

    /** As a key, in which no variable is looked for. */
    String text(String text) {
        return known.computeIfAbsent(text, this::spell);
    }

    private String spell(String text) {
        if (INVISIBLE.matcher(text).find()) {
            return within(escaped, text);
        } else if (LIKE_NO_TEXT.matcher(text).matches()) {
            return within(quoted, text);
        }
        return WORD.matcher(text).matches() ? text : within(plain, text);
    }

    /** The library quotes what needs it within brackets, which is more than outside. */
    private static String within(Dump dump, String text) {
        String list = dump.dumpToString(List.of(text));
        return list.substring(list.indexOf('[') + 1, list.lastIndexOf(']'));
    }

    private static Dump dump(ScalarStyle style) {
        return new Dump(DumpSettings.builder()
                .setDefaultFlowStyle(FlowStyle.FLOW)
                .setDefaultScalarStyle(style)
                .setUseUnicodeEncoding(style != ScalarStyle.DOUBLE_QUOTED)
                .setSplitLines(false)
                .setWidth(Integer.MAX_VALUE)
                .build());
    }
}
