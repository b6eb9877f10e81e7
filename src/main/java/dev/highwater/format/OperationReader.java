package dev.highwater.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.highwater.format.value.Excerpt;
import dev.highwater.model.Operation;
import dev.highwater.model.OperationField;
import dev.highwater.model.Row;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells what each record of a change log does, by the text in its operation's column. */
final class OperationReader {

    private final OperationField field;
    private final int column;
    private final boolean withholds;
    private final byte[][] texts;
    private final Operation[] operations;
    private final @Nullable Operation ofNull;

    OperationReader(OperationField field, int column, boolean withholds) {
        List<OperationField.Meaning> spelled = field.meanings().stream()
                .filter(meaning -> meaning.text() != null)
                .toList();
        this.field = field;
        this.column = column;
        this.withholds = withholds;
        texts = spelled.stream()
                .map(meaning -> requireNonNull(meaning.text()).getBytes(UTF_8))
                .toArray(byte[][]::new);
        operations = spelled.stream().map(OperationField.Meaning::operation).toArray(Operation[]::new);
        ofNull = field.meaningOf(null).orElse(null);
    }

    int column() {
        return column;
    }

    /** Sets the row's operation, or says why it has none. */
    RowRules.@Nullable Fault read(Row row) {
        Operation operation = row.isNull(column) ? ofNull : meaningIn(row);
        if (operation != null) {
            row.setOperation(operation);
            return null;
        }
        if (withholds) {
            return new RowRules.Fault(
                    column, "it is no known operation, and may be a delete. List it in input.operation");
        }
        String known =
                field.meanings().stream().map(meaning -> shown(meaning.text())).collect(joining(", "));
        return new RowRules.Fault(
                column,
                "%s is none of the operations %s, and may be a delete. List it in input.operation"
                        .formatted(shown(row.text(column)), known));
    }

    /** An export that quotes every field writes its null as an empty text. */
    private @Nullable Operation meaningIn(Row row) {
        int from = row.offset(column);
        for (int i = 0; i < texts.length; i++) {
            if (Arrays.equals(row.buffer(column), from, from + row.length(column), texts[i], 0, texts[i].length)) {
                return operations[i];
            }
        }
        return row.length(column) == 0 ? ofNull : null;
    }

    private static String shown(@Nullable String text) {
        return text == null ? "null" : Excerpt.quoted(text);
    }
}
