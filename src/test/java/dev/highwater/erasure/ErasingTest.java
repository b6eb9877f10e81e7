package dev.highwater.erasure;

import dev.highwater.testing.ServiceTest;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The running service, with the words for erasing from {@code t}. */
abstract class ErasingTest extends ServiceTest {

    static final String FULL = "mode: 'full', tables: ['t']";
    static final String QUARANTINE = "onBadRow: 'quarantine', maxBadPercent: 100";
    static final String TRACKED = "history: {enabled: true}, changeFeed: {enabled: true}";

    /** Each key is written as its values, such as {@code 1, 'a'}. */
    String startErasing(String... keys) {
        return api.post(table + "/erasures", "{keys: [[%s]]}".formatted(String.join("], [", keys)))
                .expect(202)
                .path("id")
                .stringValue();
    }

    JsonNode erase(String... keys) {
        return result(startErasing(keys), "SUCCEEDED");
    }

    String stateOf(Object key) {
        return api.get(table + "/explain?key=" + key).path("state").stringValue();
    }

    static String recompute(String condition) {
        return "mode: 'recompute', tables: ['t'], scope: {where: [{%s}]}".formatted(condition);
    }

    static List<String> filesNamedBy(JsonNode result) {
        return result.at("/erasure/files")
                .valueStream()
                .map(JsonNode::stringValue)
                .toList();
    }

    /**
     * The tables in which some row holds the text, also as bytes, and after {@code statistics of} those whose statistics
     * do. It reads all of the database but what holds the rows of other tests.
     */
    List<String> placesOf(String text) {
        List<String> tables =
                jdbc.sql("""
                        select cast(cast(c.oid as regclass) as text) from pg_class c join pg_namespace n on n.oid = relnamespace
                        where relkind = 'r' and (nspname in ('highwater', 'public', :schema)
                           or (nspname = 'highwater_data'
                               and (relname !~ '^[a-z_]+_[0-9]+$'
                                    or substring(relname from '[0-9]+$') in (
                                        select cast(t.id as text) from highwater.lake_table t
                                        join highwater.source s on s.id = source_id where s.name = :schema))))""").param("schema", schema).query(String.class).list();
        String holds =
                "strpos(cast(found as text), :text) > 0 or strpos(cast(found as text), encode(convert_to(:text, 'UTF8'), 'hex')) > 0";
        Stream<String> withRows = tables.stream()
                .filter(name -> jdbc.sql("select exists (select from %s found where %s)".formatted(name, holds))
                        .param("text", text)
                        .query(Boolean.class)
                        .single());
        List<String> withStatistics = jdbc.sql("""
                        select distinct 'statistics of ' || schemaname || '.' || tablename from pg_stats found
                        where schemaname in ('highwater', 'highwater_data', :schema) and (%s)""".formatted(holds))
                .param("schema", schema)
                .param("text", text)
                .query(String.class)
                .list();
        return Stream.concat(withRows, withStatistics.stream())
                .map(place -> place.replace(schema + ".", ""))
                .toList();
    }
}
