package dev.highwater.definition;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Grain;
import dev.highwater.model.IcebergName;
import dev.highwater.model.Input;
import dev.highwater.model.Input.OnRemoved;
import dev.highwater.model.InputType;
import dev.highwater.model.PathPattern;
import dev.highwater.model.Readiness;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Where a table's files lie, as users send it. Each kind of input takes some of these fields. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = "type")
public record InputDefinition(
        @Nullable InputType type,
        @Nullable String root,

        @Schema(
                types = {"string", "array"},
                description = "A path pattern, or for a change log a list of them.")
        @Nullable
        JsonNode pattern,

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
        @Nullable Grain period,
        @Nullable OnRemoved onRemoved,

        @Schema(description = "Has scheduled refreshes of a file set list only recent dates.") @Nullable
        Boolean lookback,

        @Nullable String initial,
        @Nullable OperationDefinition operation,
        @Nullable String row,
        @Nullable String deletedRow,
        @Nullable List<OrderDefinition> orderBy,
        @Nullable String unchanged,
        @Nullable String readyMarker,
        @Nullable String settle,
        @Nullable String entity,

        @Schema(description = "Of an Iceberg table in the source's catalog, with dots between its levels.") @Nullable
        String namespace,

        @Nullable String table) {

    /** Stands in for an input that is too faulty to be resolved. */
    static final Input UNKNOWN =
            new Input.FileSet(new PathPattern("{**}"), FileFormat.CSV, OnRemoved.KEEP, Readiness.AT_ONCE, false);

    private static final int MAX_NAME_CHARS = 255;
    private static final int MAX_LEVELS = 16;

    private record Field(String name, @Nullable Object value, List<InputType> takenBy) {}

    public InputDefinition {
        pattern = Fields.unlessNull(pattern);
    }

    public static InputDefinition delta(String root) {
        return new InputBuilder(InputType.DELTA).root(root).build();
    }

    Input resolve(Violations violations) {
        if (type == null) {
            violations.add("input.type", "is required");
            return UNKNOWN;
        }
        refuseOtherFields(type, violations);
        return switch (type) {
            case HOURLY -> new HourlyFields(this, violations).resolve();
            case FILESET -> new PatternFields(this, violations).fileSet();
            case CHANGES -> new PatternFields(this, violations).changes();
            case SNAPSHOTS -> new PatternFields(this, violations).snapshots();
            case SYNAPSE_LINK -> new Input.SynapseLink(requiredRoot(violations), requiredEntity(violations));
            case DELTA -> new Input.Delta(requiredRoot(violations));
            case ICEBERG -> iceberg(violations);
        };
    }

    String requiredRoot(Violations violations) {
        return Fields.relativePath(Fields.required(root, "", "input.root", violations), "input.root", violations);
    }

    FileFormat requiredFormat(Violations violations) {
        return Fields.required(format, FileFormat.CSV, "input.format", violations);
    }

    private String requiredEntity(Violations violations) {
        return Fields.matching(
                entity,
                Pattern.compile("[^./\\\\][^/\\\\]{0," + MAX_NAME_CHARS + "}"),
                "the name of an entity, such as account",
                "input.entity",
                violations);
    }

    private Input iceberg(Violations violations) {
        if (namespace == null && table == null) {
            return new Input.IcebergByFolder(requiredRoot(violations));
        }
        Fields.absent(
                root,
                "input.root",
                "does not go with a namespace and a table, whose place the catalog knows",
                violations);
        List<String> levels = List.of(
                Fields.required(namespace, "", "input.namespace", violations).split("\\.", -1));
        if (levels.size() > MAX_LEVELS || !levels.stream().allMatch(IcebergName::isLevel)) {
            violations.add(
                    "input.namespace",
                    "must be a name such as shop, or up to %d with dots between them".formatted(MAX_LEVELS));
        }
        String name = Fields.required(table, "", "input.table", violations);
        if (!IcebergName.isTable(name)) {
            violations.add("input.table", "must be the name of a table in the catalog, of up to 255 characters");
        }
        return new Input.IcebergByName(new IcebergName(levels, name));
    }

    /** The names of the fields that a kind of input does not take. */
    public static List<String> fieldsForeignTo(InputType kind) {
        return new InputBuilder(kind).build().otherFields(kind).map(Field::name).toList();
    }

    private void refuseOtherFields(InputType kind, Violations violations) {
        otherFields(kind)
                .forEach(field -> Fields.absent(
                        field.value(),
                        "input." + field.name(),
                        reason(field.name(), field.takenBy(), kind),
                        violations));
    }

    private Stream<Field> otherFields(InputType kind) {
        List<InputType> hourly = List.of(InputType.HOURLY);
        List<InputType> changes = List.of(InputType.CHANGES);
        List<InputType> patterned = List.of(InputType.FILESET, InputType.CHANGES, InputType.SNAPSHOTS);
        return Stream.of(
                        new Field(
                                "root",
                                root,
                                List.of(InputType.HOURLY, InputType.SYNAPSE_LINK, InputType.DELTA, InputType.ICEBERG)),
                        new Field("pattern", pattern, patterned),
                        new Field(
                                "format",
                                format,
                                List.of(InputType.HOURLY, InputType.FILESET, InputType.CHANGES, InputType.SNAPSHOTS)),
                        new Field("fullFormat", fullFormat, hourly),
                        new Field("upsertsFormat", upsertsFormat, hourly),
                        new Field("deletesFormat", deletesFormat, hourly),
                        new Field("fullHeader", fullHeader, hourly),
                        new Field("upsertsHeader", upsertsHeader, hourly),
                        new Field("deletesHeader", deletesHeader, hourly),
                        new Field("extensions", extensions, hourly),
                        new Field("fullFolder", fullFolder, hourly),
                        new Field("incrementalFolder", incrementalFolder, hourly),
                        new Field("period", period, hourly),
                        new Field("onRemoved", onRemoved, List.of(InputType.FILESET)),
                        new Field("lookback", lookback, List.of(InputType.FILESET)),
                        new Field("initial", initial, changes),
                        new Field("operation", operation, changes),
                        new Field("row", row, changes),
                        new Field("deletedRow", deletedRow, changes),
                        new Field("orderBy", orderBy, changes),
                        new Field("unchanged", unchanged, changes),
                        new Field("readyMarker", readyMarker, patterned),
                        new Field("settle", settle, patterned),
                        new Field("entity", entity, List.of(InputType.SYNAPSE_LINK)),
                        new Field("namespace", namespace, List.of(InputType.ICEBERG)),
                        new Field("table", table, List.of(InputType.ICEBERG)))
                .filter(field -> !field.takenBy().contains(kind));
    }

    private static String reason(String field, List<InputType> takenBy, InputType kind) {
        if (kind == InputType.DELTA) {
            return "is not for Delta input, whose log says which files it has";
        }
        if (kind == InputType.ICEBERG) {
            return "is not for Iceberg input, whose metadata says which files it has";
        }
        if (field.equals("root")) {
            return "is for hourly input; start the pattern with the folder";
        }
        return takenBy.stream()
                .map(InputType::phrase)
                .collect(joining(", ", "is for ", ""))
                .replaceFirst(", (?=[^,]*$)", " or ");
    }
}
