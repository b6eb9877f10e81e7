package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.Extensions;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.model.Violations;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Resolves the fields of hourly input. */
record HourlyFields(InputDefinition sent, Violations violations) {

    private static final int MAX_EXTENSIONS = 100;
    private static final Pattern EXTENSION = Pattern.compile("(?:\\*?\\.)?([^.*/\\\\,\\s][^*/\\\\,\\s]{0,99})");

    Input resolve() {
        String full = folder(sent.fullFolder(), Input.Hourly.FULL_FOLDER, "input.fullFolder");
        String incremental =
                folder(sent.incrementalFolder(), Input.Hourly.INCREMENTAL_FOLDER, "input.incrementalFolder");
        if (full.equalsIgnoreCase(incremental)) {
            violations.add("input.incrementalFolder", "must differ from fullFolder");
        }
        Grain period = requireNonNullElse(sent.period(), Grain.HOUR);
        if (period != Grain.HOUR && period != Grain.DAY) {
            violations.add("input.period", "must be hour or day");
        }
        return new Input.Hourly(
                sent.requiredRoot(violations),
                full,
                incremental,
                files(sent.fullFormat(), sent.fullHeader(), "input.fullHeader"),
                files(sent.upsertsFormat(), sent.upsertsHeader(), "input.upsertsHeader"),
                files(sent.deletesFormat(), sent.deletesHeader(), "input.deletesHeader"),
                sent.extensions() == null ? null : extensions(sent.extensions()),
                period);
    }

    private Input.Hourly.Files files(@Nullable FileFormat ownFormat, @Nullable Boolean header, String field) {
        FileFormat format = ownFormat != null ? ownFormat : sent.requiredFormat(violations);
        if (format != FileFormat.CSV) {
            Fields.absent(header, field, "is for CSV files, and these are " + format.title(), violations);
        }
        return new Input.Hourly.Files(format, header);
    }

    /** Takes {@code .csv}, {@code csv} and {@code *.csv} alike. */
    private Extensions extensions(List<String> texts) {
        if (texts.isEmpty() || texts.size() > MAX_EXTENSIONS) {
            violations.add(
                    "input.extensions", "must list 1 to %d extensions, or be left out".formatted(MAX_EXTENSIONS));
            return Extensions.of();
        }
        return new Extensions(Fields.each(texts, "input.extensions", (text, field) -> {
            Matcher extension = EXTENSION.matcher(text);
            if (extension.matches()) {
                return "." + extension.group(1).toLowerCase(Locale.ROOT);
            }
            if (!text.equals(Extensions.ANY)) {
                violations.add(field, "must be the end of a name such as .csv.zst, or * for every file");
            }
            return "";
        }));
    }

    private String folder(@Nullable String name, String standard, String field) {
        if (name != null && !name.matches("[^_./\\\\][^/\\\\]*")) {
            violations.add(field, "must be the name of one folder, and not start with _ or .");
        }
        return requireNonNullElse(name, standard);
    }
}
