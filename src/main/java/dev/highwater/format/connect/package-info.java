/** The logical types of Kafka Connect and Debezium, in whichever format their schema travels. */
@NullMarked
package dev.highwater.format.connect;

import org.jspecify.annotations.NullMarked;
