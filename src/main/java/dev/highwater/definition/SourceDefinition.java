package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.EngineType;
import dev.highwater.model.Violations;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record SourceDefinition(
        @Nullable String name,
        @Nullable StorageDefinition storage,
        @Nullable IcebergCatalogDefinition icebergCatalog,
        @Nullable ScheduleDefinition schedule,
        @Nullable ComputeDefinition partitionedCompute,
        @Nullable List<WebhookDefinition> webhooks) {

    private static final int MAX_PARALLELISM = 1024;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record ComputeDefinition(
            @Nullable Boolean enabled,
            @Nullable Integer maxParallelism,
            @Nullable EngineType engine) {

        public static final boolean DEFAULT_ENABLED = true;
        public static final EngineType DEFAULT_ENGINE = EngineType.LOCAL;
    }

    /** The definition under the given name, unless it has its own. */
    public SourceDefinition named(@Nullable String defaultName) {
        return new SourceDefinition(
                name == null ? defaultName : name, storage, icebergCatalog, schedule, partitionedCompute, webhooks);
    }

    /** Resolves a definition that is known to be valid, such as a stored one. */
    public SourceSpec spec() {
        return resolve(new Violations());
    }

    public SourceSpec resolve(Violations violations) {
        String sourceName = checkName(name, violations);
        if (storage == null) {
            violations.add("storage", "is required");
        }
        return new SourceSpec(
                sourceName,
                storage == null ? StorageDefinition.NOWHERE : storage.resolve(violations),
                icebergCatalog == null ? null : icebergCatalog.resolve(violations),
                requireNonNullElse(schedule, ScheduleDefinition.DEFAULT).resolve(violations),
                parallelism(violations),
                engine(),
                WebhookDefinition.resolveAll(webhooks, violations));
    }

    public static String checkName(@Nullable String name, Violations violations) {
        String checked = Fields.name(name, violations);
        if (checked.equals("public") || TargetRules.isReserved(checked)) {
            violations.add("name", "is the name of a schema that belongs to PostgreSQL or Highwater");
        }
        return checked;
    }

    private int parallelism(Violations violations) {
        ComputeDefinition compute = requireNonNullElse(partitionedCompute, new ComputeDefinition(null, null, null));
        Integer asked = compute.maxParallelism();
        if (asked != null && (asked < 1 || asked > MAX_PARALLELISM)) {
            violations.add("partitionedCompute.maxParallelism", "must be from 1 to " + MAX_PARALLELISM);
        }
        return requireNonNullElse(compute.enabled(), ComputeDefinition.DEFAULT_ENABLED)
                ? requireNonNullElse(asked, Runtime.getRuntime().availableProcessors())
                : 1;
    }

    /** With partitioned compute off, nothing is spread. */
    private EngineType engine() {
        return partitionedCompute == null || Boolean.FALSE.equals(partitionedCompute.enabled())
                ? EngineType.LOCAL
                : requireNonNullElse(partitionedCompute.engine(), ComputeDefinition.DEFAULT_ENGINE);
    }
}
