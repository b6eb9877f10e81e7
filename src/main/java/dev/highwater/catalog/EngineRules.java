package dev.highwater.catalog;

import dev.highwater.definition.SourceSpec;
import dev.highwater.table.EngineType;
import dev.highwater.table.Violations;
import org.springframework.stereotype.Component;

/** Refuses an engine that this service cannot run. */
@Component
class EngineRules {

    void check(SourceSpec source, Violations violations) {
        if (source.engine() == EngineType.SPARK) {
            violations.add("partitionedCompute.engine", "cannot be spark, because no Spark is configured");
        }
    }
}
