package dev.highwater.console.setup;

import dev.highwater.console.FormErrors;
import dev.highwater.definition.TableDefinition;
import dev.highwater.discovery.Preview;
import dev.highwater.model.ColumnType;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.web.Submitted;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;
import org.springframework.util.StringUtils;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.JsonNode;

/** The first rows of a table as its form stands, cut to what a page can show. */
record PreviewPane(List<Heading> columns, List<List<@Nullable String>> rows, Preview preview) {

    private static final int MAX_ROWS = 25;
    private static final int MAX_CELL_CHARS = 120;
    private static final Set<ColumnType> NUMBERS = Set.of(ColumnType.INTEGER, ColumnType.DECIMAL, ColumnType.DOUBLE);

    record Heading(String name, ColumnType type, boolean key) {

        public boolean isNumber() {
            return NUMBERS.contains(type);
        }
    }

    /** The fragment with the rows, or with why there are none. */
    static ModelAndView of(
            TableForm form,
            MultiValueMap<String, String> posted,
            Function<Submitted<TableDefinition>, Preview> reader) {
        ModelAndView fragment = new ModelAndView("console/setup/preview :: rows");
        if (!form.form().isShownBy(posted)) {
            // The answer to the form itself says why, or brings the page that has taken this one's place.
            return fragment;
        }
        Submitted<TableDefinition> body = form.with(posted).definition().as(TableDefinition.class);
        try {
            Preview preview = reader.apply(body);
            return fragment.addObject("pane", of(body.value().spec(), preview));
        } catch (HighwaterException refused) {
            return FormErrors.isBusy(refused)
                    ? FormErrors.showBusy(fragment, refused)
                    : fragment.addObject("errors", FormErrors.of(refused));
        }
    }

    /** It most often means that the key is wrong, or in the wrong order. */
    public boolean hasUnmatchedDeletes() {
        return preview.warnings().stream().anyMatch(warning -> warning.code() == Warning.Code.DELETES_UNMATCHED);
    }

    private static PreviewPane of(TableSpec table, Preview preview) {
        List<Heading> columns = table.columns().stream()
                .map(column -> new Heading(
                        column.name(), column.type(), table.primaryKey().contains(column.name())))
                .toList();
        return new PreviewPane(
                columns,
                preview.rows().stream()
                        .limit(MAX_ROWS)
                        .map(row -> cells(row, columns))
                        .toList(),
                preview);
    }

    private static List<@Nullable String> cells(JsonNode row, List<Heading> columns) {
        List<@Nullable String> cells = new ArrayList<>();
        for (Heading column : columns) {
            JsonNode value = row.path(column.name());
            cells.add(
                    value.isNull()
                            ? null
                            : StringUtils.truncate(
                                    value.isString() ? value.stringValue() : value.toString(), MAX_CELL_CHARS));
        }
        return cells;
    }
}
