/** Webhooks: finds what is to be announced, keeps it in an outbox, and delivers it. */
@NullMarked
package dev.highwater.notify;

import org.jspecify.annotations.NullMarked;
