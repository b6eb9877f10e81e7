/** The time folders of Synapse Link for Dataverse: which are ready, and how each names the fields of its files. */
@NullMarked
package dev.highwater.input.synapse;

import org.jspecify.annotations.NullMarked;
