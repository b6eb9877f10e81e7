package dev.highwater.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.storage.AllowedRoots;
import dev.highwater.table.Limits;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Binds {@code HIGHWATER_ALLOWED_ROOTS} and {@code HIGHWATER_LIMITS_*}. */
@ConfigurationProperties("highwater")
record CatalogSettings(
        @DefaultValue("lake") List<String> allowedRoots,
        @DefaultValue LimitSettings limits) {

    record LimitSettings(
            @Nullable Integer maxFieldBytes,
            @Nullable Integer maxRecordBytes,
            @Nullable Integer maxColumns,
            @Nullable Integer maxJsonDepth,
            @Nullable Integer maxPartitions) {}

    @Configuration
    static class Beans {

        @Bean
        AllowedRoots allowedRoots(CatalogSettings settings) {
            return new AllowedRoots(settings.allowedRoots().stream()
                    .filter(root -> !root.isBlank())
                    .map(root -> Path.of(root.strip()).toAbsolutePath())
                    .toList());
        }

        @Bean
        Limits limits(CatalogSettings settings) {
            LimitSettings set = settings.limits();
            return new Limits(
                    requireNonNullElse(set.maxFieldBytes(), Limits.DEFAULT.maxFieldBytes()),
                    requireNonNullElse(set.maxRecordBytes(), Limits.DEFAULT.maxRecordBytes()),
                    requireNonNullElse(set.maxColumns(), Limits.DEFAULT.maxColumns()),
                    requireNonNullElse(set.maxJsonDepth(), Limits.DEFAULT.maxJsonDepth()),
                    requireNonNullElse(set.maxPartitions(), Limits.DEFAULT.maxPartitions()));
        }
    }
}
