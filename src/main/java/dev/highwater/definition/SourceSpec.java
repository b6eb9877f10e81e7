package dev.highwater.definition;

import dev.highwater.model.EngineType;
import dev.highwater.storage.CatalogLocation;
import dev.highwater.storage.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source's definition after validation, with its defaults filled in.
 *
 * @param parallelism how many of its files are read at once
 */
public record SourceSpec(
        String name,
        Location location,
        @Nullable CatalogLocation icebergCatalog,
        Schedule schedule,
        int parallelism,
        EngineType engine,
        List<Webhook> webhooks) {}
