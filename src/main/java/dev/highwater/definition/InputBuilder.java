package dev.highwater.definition;

import dev.highwater.model.FileFormat;
import dev.highwater.model.Grain;
import dev.highwater.model.IcebergName;
import dev.highwater.model.Input.OnRemoved;
import dev.highwater.model.InputType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Puts together the input that discovery proposes, of which most fields are left out. */
public final class InputBuilder {

    private final InputType type;
    private @Nullable String root;
    private @Nullable JsonNode pattern;
    private @Nullable FileFormat format;
    private @Nullable FileFormat fullFormat;
    private @Nullable FileFormat deletesFormat;
    private @Nullable Boolean fullHeader;
    private @Nullable Boolean upsertsHeader;
    private @Nullable Boolean deletesHeader;
    private @Nullable List<String> extensions;
    private @Nullable String fullFolder;
    private @Nullable String incrementalFolder;
    private @Nullable Grain period;
    private @Nullable OnRemoved onRemoved;
    private @Nullable String initial;
    private @Nullable OperationDefinition operation;
    private @Nullable String row;
    private @Nullable String deletedRow;
    private @Nullable List<OrderDefinition> orderBy;
    private @Nullable String unchanged;
    private @Nullable String readyMarker;
    private @Nullable String entity;
    private @Nullable String namespace;
    private @Nullable String table;

    public InputBuilder(InputType type) {
        this.type = type;
    }

    /** Takes the empty path for the source's own folder. */
    public InputBuilder root(String folder) {
        root = folder.isEmpty() ? "." : folder;
        return this;
    }

    public InputBuilder patterns(List<String> texts) {
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        texts.forEach(list::add);
        pattern = texts.size() == 1 ? list.get(0) : list;
        return this;
    }

    public InputBuilder format(@Nullable FileFormat value) {
        format = value;
        return this;
    }

    public InputBuilder fullFormat(@Nullable FileFormat value) {
        fullFormat = value;
        return this;
    }

    public InputBuilder deletesFormat(@Nullable FileFormat value) {
        deletesFormat = value;
        return this;
    }

    public InputBuilder fullHeader(@Nullable Boolean value) {
        fullHeader = value;
        return this;
    }

    public InputBuilder upsertsHeader(@Nullable Boolean value) {
        upsertsHeader = value;
        return this;
    }

    public InputBuilder deletesHeader(@Nullable Boolean value) {
        deletesHeader = value;
        return this;
    }

    public InputBuilder extensions(@Nullable List<String> value) {
        extensions = value;
        return this;
    }

    public InputBuilder fullFolder(@Nullable String value) {
        fullFolder = value;
        return this;
    }

    public InputBuilder incrementalFolder(@Nullable String value) {
        incrementalFolder = value;
        return this;
    }

    public InputBuilder period(@Nullable Grain value) {
        period = value;
        return this;
    }

    public InputBuilder onRemoved(@Nullable OnRemoved value) {
        onRemoved = value;
        return this;
    }

    public InputBuilder initial(@Nullable String value) {
        initial = value;
        return this;
    }

    public InputBuilder operation(@Nullable OperationDefinition value) {
        operation = value;
        return this;
    }

    public InputBuilder row(@Nullable String value) {
        row = value;
        return this;
    }

    public InputBuilder deletedRow(@Nullable String value) {
        deletedRow = value;
        return this;
    }

    public InputBuilder orderBy(@Nullable List<OrderDefinition> value) {
        orderBy = value;
        return this;
    }

    public InputBuilder unchanged(@Nullable String value) {
        unchanged = value;
        return this;
    }

    public InputBuilder readyMarker(@Nullable String value) {
        readyMarker = value;
        return this;
    }

    public InputBuilder entity(@Nullable String value) {
        entity = value;
        return this;
    }

    public InputBuilder name(IcebergName name) {
        namespace = name.dottedNamespace();
        table = name.table();
        return this;
    }

    public InputDefinition build() {
        return new InputDefinition(
                type,
                root,
                pattern,
                format,
                fullFormat,
                null,
                deletesFormat,
                fullHeader,
                upsertsHeader,
                deletesHeader,
                extensions,
                fullFolder,
                incrementalFolder,
                period,
                onRemoved,
                null,
                initial,
                operation,
                row,
                deletedRow,
                orderBy,
                unchanged,
                readyMarker,
                null,
                entity,
                namespace,
                table);
    }
}
