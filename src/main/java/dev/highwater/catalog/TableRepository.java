package dev.highwater.catalog;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface TableRepository extends JpaRepository<LakeTable, Long> {

    Optional<LakeTable> findBySourceAndName(Source source, String name);

    /** Waits for a commit of the table that is under way. */
    @Query(
            nativeQuery = true,
            value = "select * from highwater.lake_table where source_id = :sourceId and name = :name for no key update")
    Optional<LakeTable> lock(long sourceId, String name);

    List<LakeTable> findBySourceAndNameGreaterThanOrderByName(Source source, String after, Limit limit);

    /** Until the transaction ends, shuts out others that would give a definition a name in this schema. */
    @Query(
            nativeQuery = true,
            value = "select count(*) from pg_advisory_xact_lock(hashtext('highwater targets'), hashtext(:schema))")
    long lockNamesIn(String schema);

    @Query(nativeQuery = true, value = """
            select t.* from highwater.lake_table t join highwater.table_target on table_id = t.id
            where schema_name = :schema and table_name in (:names)""")
    List<LakeTable> findLyingAt(String schema, Set<String> names);

    boolean existsBySource(Source source);

    boolean existsBySourceAndNameAndDefinition(Source source, String name, String definition);
}
