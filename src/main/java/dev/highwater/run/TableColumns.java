package dev.highwater.run;

import dev.highwater.format.OpenFile;
import dev.highwater.input.PlannedFile;
import dev.highwater.input.UndeclaredColumns;
import dev.highwater.model.Column;
import dev.highwater.model.Policies;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.store.schema.Dropped;
import dev.highwater.store.schema.ProvisionalColumns;
import dev.highwater.store.sql.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Finds the columns that a table takes on from its files, and has the writer add those that it lacks. */
record TableColumns(Run run) {

    /** The table as it is to be after these files. */
    TableSpec after(List<PlannedFile> toRead) {
        TableSpec spec = run.declared().plus(run.state().addedColumns());
        if (spec.policies().onNewColumn() != Policies.OnNewColumn.ADD || toRead.isEmpty()) {
            return spec;
        }
        List<String> reserved = new ArrayList<>(new ProvisionalColumns(run.session(), run.present()).usersColumns());
        run.present().spec().columns().forEach(column -> reserved.add(column.name()));
        Stream.of(run.present().spec(), spec)
                .flatMap(each -> Stream.ofNullable(each.tracking().loadedAt()))
                .forEach(reserved::add);
        for (PlannedFile file :
                run.input().filesShareColumns() ? toRead.subList(0, 1) : firstOfEachShape(toRead, spec)) {
            run.progress().checkCanceled();
            List<Column> added = UndeclaredColumns.toAdd(
                    run.job().storage(),
                    file.listed(),
                    spec,
                    reserved,
                    run.engine().limits());
            for (Column column : added) {
                String message = "column %s was added to the table as %s".formatted(column.sourceName(), column.name());
                run.warn(Warning.about(Warning.Code.COLUMN_ADDED, file.path(), message));
            }
            spec = spec.withColumns(
                    Stream.concat(spec.columns().stream(), added.stream()).toList());
        }
        return spec;
    }

    /** For a refresh that leaves rows as they are, and so cannot give a dropped column its values back. */
    void addNew(TableSpec shape) {
        run.writer().addColumns(shape, lacking -> lacking.forEach(this::requireNoValuesLost));
    }

    /** For each list of undeclared columns the first file that has it, in the files' order. */
    private List<PlannedFile> firstOfEachShape(List<PlannedFile> files, TableSpec spec) {
        Comparator<PlannedFile> inOrder = Comparator.comparingInt(PlannedFile::rank);
        Map<List<OpenFile.UndeclaredColumn>, PlannedFile> first = new ConcurrentHashMap<>();
        run.job().readers().forEach(files, run.progress(), file -> {
            List<OpenFile.UndeclaredColumn> found = UndeclaredColumns.in(
                    run.job().storage(), file.listed(), spec, run.engine().limits());
            if (!found.isEmpty()) {
                first.merge(found, file, BinaryOperator.minBy(inOrder));
            }
        });
        return first.values().stream().sorted(inOrder).toList();
    }

    private void requireNoValuesLost(Column lacking) {
        Target present = run.present();
        if (present.spec().find(lacking.name()).isPresent()
                && !run.state().backfillColumns().contains(lacking.name())) {
            throw Dropped.column(present, lacking.name());
        }
    }
}
