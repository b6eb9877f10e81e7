package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.Extensions;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Input;
import dev.highwater.model.Input.OnRemoved;
import dev.highwater.model.InputType;
import dev.highwater.model.PathPattern;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = "type")
public record InputDefinition(
        @Nullable InputType type,
        @Nullable String root,
        @Nullable String pattern,
        @Nullable FileFormat format,
        @Nullable FileFormat fullFormat,
        @Nullable FileFormat upsertsFormat,
        @Nullable FileFormat deletesFormat,
        @Nullable Boolean fullHeader,
        @Nullable Boolean upsertsHeader,
        @Nullable Boolean deletesHeader,
        @Nullable List<String> extensions,
        @Nullable String fullFolder,
        @Nullable String incrementalFolder,
        @Nullable OnRemoved onRemoved) {

    /** Stands in for an input that is too faulty to be resolved. */
    static final Input UNKNOWN = new Input.FileSet(new PathPattern("{**}"), FileFormat.CSV, OnRemoved.KEEP);

    private static final int MAX_EXTENSIONS = 100;
    private static final Pattern EXTENSION = Pattern.compile("(?:\\*?\\.)?([^.*/\\\\,\\s][^*/\\\\,\\s]{0,99})");

    public static InputDefinition fileSet(String pattern, FileFormat format) {
        return new InputDefinition(
                InputType.FILESET, null, pattern, format, null, null, null, null, null, null, null, null, null, null);
    }

    public static InputDefinition delta(String root) {
        return new InputDefinition(
                InputType.DELTA,
                root.isEmpty() ? "." : root,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    Input resolve(Violations violations) {
        if (type == null) {
            violations.add("input.type", "is required");
            return UNKNOWN;
        }
        return switch (type) {
            case HOURLY -> hourly(violations);
            case FILESET -> fileSet(violations);
            case DELTA -> delta(violations);
        };
    }

    private Input hourly(Violations violations) {
        refuseOtherFields("is for a file set", violations);
        String full = folder(fullFolder, Input.Hourly.FULL_FOLDER, "input.fullFolder", violations);
        String incremental =
                folder(incrementalFolder, Input.Hourly.INCREMENTAL_FOLDER, "input.incrementalFolder", violations);
        if (full.equalsIgnoreCase(incremental)) {
            violations.add("input.incrementalFolder", "must differ from fullFolder");
        }
        return new Input.Hourly(
                requiredRoot(violations),
                full,
                incremental,
                files(fullFormat, fullHeader, "input.fullHeader", violations),
                files(upsertsFormat, upsertsHeader, "input.upsertsHeader", violations),
                files(deletesFormat, deletesHeader, "input.deletesHeader", violations),
                extensions == null ? null : resolveExtensions(extensions, violations));
    }

    private Input.Hourly.Files files(
            @Nullable FileFormat ownFormat, @Nullable Boolean header, String field, Violations violations) {
        FileFormat fileFormat = formatOr(ownFormat, violations);
        if (fileFormat != FileFormat.CSV) {
            Fields.absent(header, field, "is for CSV files, and these are " + fileFormat.title(), violations);
        }
        return new Input.Hourly.Files(fileFormat, header);
    }

    /** Takes {@code .csv}, {@code csv} and {@code *.csv} alike. */
    private static Extensions resolveExtensions(List<String> sent, Violations violations) {
        if (sent.isEmpty() || sent.size() > MAX_EXTENSIONS) {
            violations.add(
                    "input.extensions", "must list 1 to %d extensions, or be left out".formatted(MAX_EXTENSIONS));
            return Extensions.of();
        }
        return new Extensions(Fields.each(sent, "input.extensions", (text, field) -> {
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

    private Input fileSet(Violations violations) {
        Fields.absent(root, "input.root", "is for hourly input; start the pattern with the folder", violations);
        refuseOtherFields("is for hourly input", violations);
        FileFormat fileFormat = formatOr(null, violations);
        String text = Fields.relativePath(requireNonNullElse(pattern, ""), "input.pattern", violations);
        if (text.isEmpty()) {
            violations.add("input.pattern", "is required");
            return UNKNOWN;
        }
        if (text.replaceAll("\\{\\*+}", "").contains("*")) {
            violations.add("input.pattern", "has a bare *; write {*}, or {**} to cross folders");
        }
        try {
            return new Input.FileSet(
                    new PathPattern(text), fileFormat, requireNonNullElse(onRemoved, OnRemoved.DEFAULT));
        } catch (IllegalArgumentException e) {
            violations.add("input.pattern", String.valueOf(e.getMessage()));
            return UNKNOWN;
        }
    }

    private Input delta(Violations violations) {
        refuseOtherFields("is not for Delta input, whose log says which files it has", violations);
        return new Input.Delta(requiredRoot(violations));
    }

    /** Refuses the fields that this kind of input does not take. */
    private void refuseOtherFields(String reason, Violations violations) {
        record Field(String name, @Nullable Object value, Set<InputType> takenBy) {}
        Set<InputType> hourly = Set.of(InputType.HOURLY);
        Stream.of(
                        new Field("root", root, Set.of(InputType.HOURLY, InputType.DELTA)),
                        new Field("pattern", pattern, Set.of(InputType.FILESET)),
                        new Field("format", format, Set.of(InputType.HOURLY, InputType.FILESET)),
                        new Field("fullFormat", fullFormat, hourly),
                        new Field("upsertsFormat", upsertsFormat, hourly),
                        new Field("deletesFormat", deletesFormat, hourly),
                        new Field("fullHeader", fullHeader, hourly),
                        new Field("upsertsHeader", upsertsHeader, hourly),
                        new Field("deletesHeader", deletesHeader, hourly),
                        new Field("extensions", extensions, hourly),
                        new Field("fullFolder", fullFolder, hourly),
                        new Field("incrementalFolder", incrementalFolder, hourly),
                        new Field("onRemoved", onRemoved, Set.of(InputType.FILESET)))
                .filter(field -> !field.takenBy().contains(type))
                .forEach(field -> Fields.absent(field.value(), "input." + field.name(), reason, violations));
    }

    private String requiredRoot(Violations violations) {
        return Fields.relativePath(Fields.required(root, "", "input.root", violations), "input.root", violations);
    }

    private FileFormat formatOr(@Nullable FileFormat override, Violations violations) {
        return override != null ? override : Fields.required(format, FileFormat.CSV, "input.format", violations);
    }

    private static String folder(@Nullable String name, String standard, String field, Violations violations) {
        if (name != null && !name.matches("[^_./\\\\][^/\\\\]*")) {
            violations.add(field, "must be the name of one folder, and not start with _ or .");
        }
        return requireNonNullElse(name, standard);
    }
}
