package dev.highwater.console.setup;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.highwater.definition.AuthDefinition.AuthType;
import dev.highwater.definition.CatalogAuthDefinition.CatalogAuthType;
import dev.highwater.definition.Fields;
import dev.highwater.definition.ScheduleDefinition;
import dev.highwater.definition.SourceDefinition.ComputeDefinition;
import dev.highwater.definition.StorageDefinition.StorageType;
import dev.highwater.model.EngineType;
import org.jspecify.annotations.Nullable;

/** What the form of a source holds. It has no field for a secret, so no page can show one. */
final class SourceValues implements FormValues {

    String name = "";
    Storage storage = new Storage();
    Catalog icebergCatalog = new Catalog();
    Schedule schedule = new Schedule();
    Compute partitionedCompute = new Compute();

    @JsonIgnore
    boolean loadNow = true;

    static final class Storage implements FormValues {
        StorageType type = StorageType.FOLDER;

        /** A folder's path has an input of its own, as it means nothing in a bucket. */
        String folder = "";

        String account = "";
        String container = "";
        String bucket = "";
        String region = "";
        String path = "";
        String endpoint = "";
        Auth auth = new Auth();
    }

    static final class Auth implements FormValues {
        @Nullable
        AuthType type;

        String id = "";
        String tenantId = "";
        String clientId = "";
    }

    /** Emptying its address takes it away. */
    static final class Catalog implements FormValues {
        String uri = "";
        String warehouse = "";
        CatalogAuth auth = new CatalogAuth();
    }

    static final class CatalogAuth implements FormValues {
        CatalogAuthType type = CatalogAuthType.NONE;
        String clientId = "";
        String scope = "";
        String tokenEndpoint = "";
    }

    static final class Schedule implements FormValues {
        boolean enabled = ScheduleDefinition.DEFAULT_ENABLED;
        String cron = ScheduleDefinition.DEFAULT_CRON;
        String timeZone = Fields.DEFAULT_ZONE;
        String lookback = ScheduleDefinition.DEFAULT_LOOKBACK;
    }

    static final class Compute implements FormValues {
        boolean enabled = ComputeDefinition.DEFAULT_ENABLED;
        Numeral maxParallelism = Numeral.EMPTY;
        EngineType engine = ComputeDefinition.DEFAULT_ENGINE;
    }
}
