package dev.highwater.input;

import dev.highwater.format.ColumnFact;
import dev.highwater.format.FileFilter;
import dev.highwater.format.LogicalField;
import dev.highwater.model.Condition;
import dev.highwater.model.TableSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What a table format's metadata says of the values in the files that were listed. It is read when asked for, and not kept. */
public interface FileStatistics {

    interface Visitor {
        /** The facts can be asked for during the call, and are none where nothing is certain. */
        void visit(String path, Function<LogicalField, List<ColumnFact>> facts);
    }

    List<LogicalField> columns();

    /** Shows files with facts about these columns. A file may come several times, with other facts, or not at all. */
    void forEachFile(List<LogicalField> wanted, Visitor visitor);

    /** The paths of the files in which no row can meet all conditions. */
    default Set<String> ruledOut(TableSpec table, List<Condition> conditions) {
        FileFilter filter = new FileFilter(table, conditions, columns());
        Set<String> paths = new HashSet<>();
        if (!filter.fields().isEmpty()) {
            forEachFile(filter.fields(), (path, facts) -> {
                if (!filter.admits(facts)) {
                    paths.add(path);
                }
            });
        }
        return paths;
    }
}
