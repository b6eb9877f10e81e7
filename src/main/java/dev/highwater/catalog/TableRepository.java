package dev.highwater.catalog;

import java.util.List;
import java.util.Optional;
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

    boolean existsBySource(Source source);

    boolean existsBySourceAndNameAndDefinition(Source source, String name, String definition);
}
