package dev.highwater.notify;

import dev.highwater.definition.WebhookEvent;
import java.time.Instant;

/**
 * The body of a webhook's request.
 *
 * @param timestamp when it happened, which may be long before it is sent
 * @param data holds no value from a row
 */
record Event<T>(WebhookEvent type, Instant timestamp, T data) {}
