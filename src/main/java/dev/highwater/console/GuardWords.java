package dev.highwater.console;

import dev.highwater.model.Guard;

/**
 * What the pages say of a guard.
 *
 * @param when the case in which it stops a refresh
 * @param loss what lifting it costs
 * @param advice what to do first, once it has stopped one
 */
public record GuardWords(String when, String loss, String advice) {

    static GuardWords of(Guard guard) {
        return switch (guard) {
            case EMPTY_SOURCE ->
                new GuardWords(
                        "the files hold no rows",
                        "The rows that they had would be deleted.",
                        "An empty folder more often means that an export is still running, or has failed, than that all records are gone. Check the lake first.");
            case HISTORY_MISSING ->
                new GuardWords(
                        "applied files have left the lake or are skipped",
                        "What those files gave would be lost.",
                        "Those files cannot be read again, so their changes would be undone for good. Put them back.");
            case INCOMPLETE_SOURCE ->
                new GuardWords(
                        "the files look unfinished",
                        "Rows that are not written yet would be deleted.",
                        "Rows that are only missing for the moment would be deleted. Wait until the writer has finished, or mend the bad rows, and try again.");
            case TARGET_EXISTS ->
                new GuardWords(
                        "a deleted definition has left a table of this name behind",
                        "Its rows would be replaced by those of the files.",
                        "Taking it over keeps its views and grants, and replaces its rows. Check that it is the table that you mean.");
            case MASS_DELETE ->
                new GuardWords(
                        "the table would shrink by more than its limit",
                        "Any number of rows could be deleted.",
                        "So great a loss more often means an emptied folder or an unfinished export than records that are gone. Check the lake first.");
        };
    }
}
