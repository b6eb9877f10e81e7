package dev.highwater.notify;

import java.net.URI;
import java.util.UUID;

/**
 * A delivery that this instance has claimed.
 *
 * @param number counts from 1
 */
record Attempt(UUID deliveryId, int number, String source, URI url, String sealedSecret, String payload) {

    /** For the log, which is no place for the URL: it may hold a token. */
    @Override
    public String toString() {
        return "attempt %d at webhook delivery %s of source %s".formatted(number, deliveryId, source);
    }
}
