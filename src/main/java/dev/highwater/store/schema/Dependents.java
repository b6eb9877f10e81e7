package dev.highwater.store.schema;

import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Collection;
import java.util.List;

/** Finds what users have built on a table, so that a change never takes it away from them. */
record Dependents(Session session, Target target) {

    /** Every dependency on the table or a partition, except Highwater's own and those that PostgreSQL derives. */
    private static final String QUERY = """
            select distinct coalesce(pg_describe_object('pg_class'::regclass, rule.ev_class, 0),
                                     pg_describe_object(d.classid, d.objid, 0))
            from pg_depend d
            left join pg_attribute a on (a.attrelid, a.attnum) = (d.refobjid, d.refobjsubid)
            left join pg_rewrite rule on d.classid = 'pg_rewrite'::regclass and rule.oid = d.objid
            left join pg_constraint con on d.classid = 'pg_constraint'::regclass and con.oid = d.objid
            left join pg_class rel on d.classid = 'pg_class'::regclass and rel.oid = d.objid
            left join pg_index ix on ix.indexrelid = rel.oid
            where d.refclassid = 'pg_class'::regclass and d.deptype in ('n', 'a')
              and (d.refobjid = to_regclass({table}) or d.refobjid in (select relid from pg_partition_tree(to_regclass({table}))))
              and not starts_with(coalesce(con.conname, rel.relname, ''), '_hw_')
              and not coalesce(rel.relispartition, con.conparentid <> 0 or con.coninhcount > 0 or con.contype = 'n', false)
              and {inTheWay}
            order by 1""";

    List<String> onColumns(List<Column> columns) {
        return find(Sql.of("a.attname = any({names})").bindEach("names", "text", columns, Column::name));
    }

    /** PostgreSQL can rebuild a plain index for any new type, and nothing else. */
    List<String> onTypeOf(List<Column> columns) {
        return find(Sql.of("""
                a.attname = any({names}) and con.contype is distinct from 'u'
                and (ix.indexrelid is null or ix.indexprs is not null or ix.indpred is not null
                     or rel.relam <> (select oid from pg_am where amname = 'btree'))""").bindEach("names", "text", columns, Column::name));
    }

    List<String> viewsOn(List<Column> columns) {
        return find(Sql.of("a.attname = any({names}) and rule.oid is not null")
                .bindEach("names", "text", columns, Column::name));
    }

    List<String> foreignKeys() {
        return find(Sql.of("con.contype = 'f' and con.confrelid = to_regclass({table})")
                .bind("table", target.name()));
    }

    /** All but the indexes that can be made again on a table that is partitioned by these columns. */
    List<String> onReplacing(List<String> partitionColumns) {
        return find(
                Sql.of("""
                (ix.indrelid is distinct from to_regclass({table})
                 or ix.indisunique and not {columns} <@ array(select cast(attname as text) from pg_attribute
                                                              where attrelid = ix.indrelid and attnum = any(ix.indkey)))""").bind("table", target.name()).bindEach("columns", "text", partitionColumns, name -> name));
    }

    /** What would go with the table, or keep it from being dropped, without being a part of it. */
    List<String> outside() {
        return find(Sql.of("(rule.oid is not null or con.contype = 'f' and con.conrelid <> d.refobjid)"));
    }

    void refuse(Collection<String> found, String change) {
        if (!found.isEmpty()) {
            throw new HighwaterException(
                    ErrorCode.DEPENDENT_OBJECTS,
                    "%s cannot be %s because of: %s. Drop that first, and create it again afterwards"
                            .formatted(target.displayName(), change, String.join("; ", found)));
        }
    }

    private List<String> find(Sql inTheWay) {
        return session.texts(Sql.of(QUERY).bind("table", target.name()).with("inTheWay", inTheWay));
    }
}
