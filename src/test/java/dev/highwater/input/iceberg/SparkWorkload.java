package dev.highwater.input.iceberg;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Spark SQL that does each kind of thing to an Iceberg table, in a random order and to random rows. In it {@code $t} is
 * the table, and {@code $system} the namespace of the procedures. No two rows have the same {@code id}.
 */
final class SparkWorkload {

    private final Random random;
    private final int version;
    private final String properties;
    private int nextId;

    SparkWorkload(Random random, int version, String format, String mode, String deleteScope) {
        this.random = random;
        this.version = version;
        properties = """
                tblproperties ('format-version' = '%1$d', 'write.format.default' = '%2$s', 'write.wap.enabled' = 'true',
                'write.delete.mode' = '%3$s', 'write.update.mode' = '%3$s', 'write.merge.mode' = '%3$s',
                'write.delete.granularity' = '%4$s')""".formatted(version, format, mode, deleteScope);
    }

    /** Steps of one or more statements. The table is to be looked at after each step. */
    List<List<String>> steps() {
        List<Supplier<List<List<String>>>> episodes = new ArrayList<>(List.of(
                () -> each(insert("$t")),
                () -> each(update(), delete("$t")),
                () -> each(merge()),
                () -> each("insert overwrite $t select id, v, p, 'over' from $t where not " + someRows()),
                () -> each(
                        delete("$t"),
                        call("rewrite_data_files", "options => map('rewrite-all', 'true')"),
                        delete("$t")),
                this::rollback,
                () -> List.of(List.of(
                        insert("$t"),
                        call("rewrite_manifests", "use_caching => false"),
                        call("expire_snapshots", "older_than => timestamp'2999-01-01 00:00:00'"))),
                this::branch,
                this::stagedCommit,
                this::newColumnOfAnOldName,
                this::rewrittenDeletesAndOtherPartitions));
        Collections.shuffle(episodes, random);
        List<List<String>> steps = new ArrayList<>(
                each("create table $t using iceberg partitioned by (p) %s as %s".formatted(properties, newRows(60))));
        episodes.forEach(episode -> steps.addAll(episode.get()));
        steps.add(List.of("replace table $t using iceberg %s as select x, p, v, id from $t where not %s"
                .formatted(properties, someRows())));
        return steps;
    }

    private List<List<String>> rollback() {
        return List.of(
                List.of("alter table $t create tag earlier", update(), delete("$t")),
                List.of(call("set_current_snapshot", "ref => 'earlier'"), "alter table $t drop tag earlier"));
    }

    private List<List<String>> branch() {
        return List.of(
                List.of("alter table $t create branch side", insert("$t.branch_side"), delete("$t.branch_side")),
                List.of(call("fast_forward", "branch => 'main', to => 'side'"), "alter table $t drop branch side"));
    }

    private List<List<String>> stagedCommit() {
        return List.of(
                List.of("set spark.wap.id = audit", insert("$t"), "reset spark.wap.id"),
                List.of(call("publish_changes", "wap_id => 'audit'")));
    }

    private List<List<String>> newColumnOfAnOldName() {
        return List.of(
                List.of("alter table $t drop column x", "alter table $t add column x string"),
                List.of("alter table $t alter column id type long", update()));
    }

    /** In this order, because Spark cannot rewrite the deletes of two partition specs. */
    private List<List<String>> rewrittenDeletesAndOtherPartitions() {
        List<List<String>> steps = new ArrayList<>();
        if (version >= 2) {
            steps.add(List.of(delete("$t"), delete("$t")));
            steps.add(List.of(call("rewrite_position_delete_files", "options => map('rewrite-all', 'true')")));
        }
        String field = List.of("bucket(2, id)", "truncate(2, v)").get(random.nextInt(2));
        steps.add(List.of("alter table $t replace partition field p with " + field, insert("$t"), delete("$t")));
        return steps;
    }

    private String insert(String table) {
        return "insert into %s %s".formatted(table, newRows(5 + random.nextInt(10)));
    }

    private String update() {
        return "update $t set v = concat(v, '+'), x = 'updated' where " + someRows();
    }

    private String delete(String table) {
        return "delete from %s where %s".formatted(table, someRows());
    }

    private String merge() {
        nextId -= 20;
        return """
                merge into $t t using (%s) s on t.id = s.id when matched and s.id %% 3 = 0 then delete
                when matched then update set v = 'merged', p = s.p when not matched then insert *""".formatted(newRows(25));
    }

    private String newRows(int count) {
        int first = nextId;
        nextId += count;
        return """
                select cast(id as int) as id, nullif(concat('v', id %% 7), 'v0') as v,
                element_at(array('x', 'a/b c+%%:é', null), cast((id + %d) %% 3 + 1 as int)) as p, concat('x', id) as x
                from range(%d, %d)""".formatted(random.nextInt(3), first, nextId);
    }

    private String someRows() {
        return "(pmod(hash(cast(id as long), %d), 8) = 0)".formatted(random.nextInt(1000));
    }

    private static String call(String procedure, String arguments) {
        return "call $system.%s(table => 'db.t', %s)".formatted(procedure, arguments);
    }

    private static List<List<String>> each(String... statements) {
        return Stream.of(statements).map(List::of).toList();
    }
}
