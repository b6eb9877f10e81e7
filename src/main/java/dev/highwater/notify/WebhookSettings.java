package dev.highwater.notify;

import dev.highwater.platform.Chores;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Binds {@code HIGHWATER_WEBHOOKS_*}.
 *
 * @param timeout how long a receiver has for its answer
 * @param retention how long a delivery is kept; a bare number is days, since as milliseconds it would empty the outbox
 */
@ConfigurationProperties("highwater.webhooks")
record WebhookSettings(
        @DefaultValue("15s") @DurationUnit(ChronoUnit.SECONDS)
        Duration timeout,

        @DefaultValue("30d") @DurationUnit(ChronoUnit.DAYS) Duration retention) {

    private static final Duration BETWEEN_POLLS = Duration.ofMillis(500);
    private static final Duration BETWEEN_STALENESS_CHECKS = Duration.ofSeconds(5);
    private static final Duration BETWEEN_PRUNINGS = Duration.ofHours(1);

    WebhookSettings {
        if (timeout.compareTo(Duration.ZERO) <= 0 || retention.compareTo(Duration.ZERO) <= 0) {
            throw new IllegalArgumentException(
                    "HIGHWATER_WEBHOOKS_TIMEOUT and HIGHWATER_WEBHOOKS_RETENTION must be longer than zero");
        }
    }

    @Configuration(proxyBeanMethods = false)
    static class Beans {

        @Bean
        Chores webhookChores(Announcer announcer, Courier courier, Deliveries deliveries) {
            return new Chores()
                    .every(BETWEEN_POLLS, "announce refreshes", announcer::announceRefreshes)
                    .every(BETWEEN_STALENESS_CHECKS, "announce stale tables", announcer::announceStaleness)
                    .every(BETWEEN_POLLS, "send webhooks", courier::sendDue)
                    .every(BETWEEN_PRUNINGS, "prune webhook deliveries", deliveries::prune);
        }
    }
}
