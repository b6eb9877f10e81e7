package dev.highwater.format.csv;

import static java.util.stream.Collectors.joining;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ChangeFields;
import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileRole;
import dev.highwater.model.Operation;
import dev.highwater.model.OperationField;
import dev.highwater.model.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Works out the layout of a file that has no header from its first records. */
record CsvWithoutHeader(ReadRequest request, CsvBlock head) {

    private static final int MAX_SAMPLED_RECORDS = 20;

    CsvLayout layout(List<CsvSyntax> syntaxes) {
        CsvLayout layout = choose(syntaxes);
        if (request.role() == FileRole.FULL) {
            requireOperationInPlace(layout.syntax());
        }
        return layout;
    }

    /** Takes the delimiter that gives the declared number of fields; among several, the one that gives most rows. */
    private CsvLayout choose(List<CsvSyntax> syntaxes) {
        List<CsvLayout> layouts = syntaxes.stream().map(this::layoutUnder).toList();
        List<CsvLayout> fitting = best(layouts, (layout, record) -> splits(layout, record) && layout.fits(record));
        if (fitting.isEmpty()) {
            return best(layouts, CsvWithoutHeader::splits).stream().findFirst().orElse(layouts.get(0));
        }
        if (fitting.size() == 1) {
            return fitting.get(0);
        }
        List<CsvLayout> parsing = best(fitting, (layout, record) -> CsvRows.isRow(request, layout, record));
        if (parsing.size() == 1) {
            return parsing.get(0);
        }
        String delimiters = fitting.stream()
                .map(layout -> Excerpt.quoted(Character.toString(layout.syntax().delimiter())))
                .collect(joining(" and "));
        throw request.failure(
                ErrorCode.BAD_FILE,
                head.firstLine(),
                null,
                "%s fit equally well as its delimiter; set csv.delimiter".formatted(delimiters));
    }

    /** The layouts under which the most sampled records pass the test, provided that some do. */
    private List<CsvLayout> best(List<CsvLayout> layouts, BiPredicate<CsvLayout, CsvTokenizer> test) {
        TreeMap<Integer, List<CsvLayout>> byScore = new TreeMap<>();
        for (CsvLayout layout : layouts) {
            CsvTokenizer record = head.tokenize(layout.syntax(), request.limits(), head.from());
            int score = 0;
            for (int sampled = 0; sampled < MAX_SAMPLED_RECORDS && nextFilled(record); sampled++) {
                score += test.test(layout, record) ? 1 : 0;
            }
            byScore.computeIfAbsent(score, same -> new ArrayList<>()).add(layout);
        }
        return byScore.lastKey() == 0 ? List.of() : byScore.lastEntry().getValue();
    }

    private CsvLayout layoutUnder(CsvSyntax syntax) {
        List<Column> all = inFile(request.table().declaredColumns());
        CsvTokenizer first = head.tokenize(syntax, request.limits(), head.from());
        List<Column> held = !nextFilled(first)
                ? all
                : switch (request.role()) {
                    case FULL -> ofInitial(all, first);
                    case UPSERTS -> all;
                    case DELETES -> ofDeletes(all, first);
                };
        return new CsvLayout(syntax, ColumnMatching.byPosition(request, held));
    }

    /**
     * The initial files of a change log may lack the operation's field. Fewer fields tell so, unless the records have an
     * upsert in that place, and may instead lack optional columns at their end.
     */
    private List<Column> ofInitial(List<Column> all, CsvTokenizer first) {
        int at = operationColumn().map(all::indexOf).orElse(-1);
        if (at < 0 || first.count() >= all.size()) {
            return all;
        }
        boolean mayBeWhole = all.subList(first.count(), all.size()).stream().allMatch(Column::optional);
        int sampled = 0;
        do {
            mayBeWhole &= meaningOf(textAt(first, at)).equals(Optional.of(Operation.UPSERT));
        } while (mayBeWhole && ++sampled < MAX_SAMPLED_RECORDS && nextFilled(first));
        return mayBeWhole
                ? all
                : all.stream().filter(column -> !column.equals(all.get(at))).toList();
    }

    /** An initial file that lacks the operation and has gained a column has the full count, with every value out of place. */
    private void requireOperationInPlace(CsvSyntax syntax) {
        List<Column> all = inFile(request.table().declaredColumns());
        int at = operationColumn().map(all::indexOf).orElse(-1);
        CsvTokenizer first = head.tokenize(syntax, request.limits(), head.from());
        if (at < 0 || !nextFilled(first) || first.count() < all.size()) {
            return;
        }
        String text = textAt(first, at);
        if (!text.isEmpty()
                && !request.table().csv().nullValues().contains(text)
                && meaningOf(text).isEmpty()) {
            throw request.failure(
                    ErrorCode.BAD_FILE,
                    head.firstLine(),
                    all.get(at).name(),
                    "%s is no operation, yet this initial file has too many fields to lack one. If the table has gained a column, add it at the end of columns, as optional. Otherwise list the value in input.operation"
                            .formatted(Excerpt.quoted(text)));
        }
    }

    private Optional<OperationField> operation() {
        return request.table().input().changeFields().map(ChangeFields::operation);
    }

    private Optional<Column> operationColumn() {
        return operation().flatMap(operation -> request.table().columnForField(operation.field()));
    }

    private Optional<Operation> meaningOf(String text) {
        return operation().flatMap(operation -> operation.meaningOf(text));
    }

    private static String textAt(CsvTokenizer record, int field) {
        List<String> values = record.values();
        return field < values.size() ? values.get(field).strip() : "";
    }

    /** The first record decides for the file, so that a record that was cut off cannot pass for a shorter form. */
    private List<Column> ofDeletes(List<Column> all, CsvTokenizer first) {
        TableSpec table = request.table();
        List<Column> key = inFile(table.readForKey());
        List<Column> keyAndTime = inFile(table.readForDelete());
        List<List<Column>> forms = List.of(all, keyAndTime, key);
        return IntStream.of(first.count(), first.filledCount())
                .boxed()
                .flatMap(count -> forms.stream().filter(form -> form.size() == count))
                .findFirst()
                .orElse(all);
    }

    /** A file of one column shows no delimiter, whatever its values hold. */
    private static boolean splits(CsvLayout layout, CsvTokenizer record) {
        return record.count() > 1 && layout.matching().fieldCount() > 1;
    }

    private static List<Column> inFile(List<Column> columns) {
        return columns.stream().filter(Column::isInFiles).toList();
    }

    private static boolean nextFilled(CsvTokenizer record) {
        while (record.next()) {
            if (!record.isEmpty() && !record.isSpace()) {
                return true;
            }
        }
        return false;
    }
}
