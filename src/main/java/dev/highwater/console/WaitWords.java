package dev.highwater.console;

import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.model.Readiness;
import java.util.ArrayList;
import java.util.List;

/** Why the files of an input may have to wait, in sentences. */
final class WaitWords {

    private WaitWords() {}

    static List<String> of(Input input) {
        List<String> reasons = new ArrayList<>();
        if (input instanceof Input.Hourly) {
            reasons.add("Files in %s that had not ended are read by the first refresh after its end."
                    .formatted(input.period() == Grain.HOUR ? "an hour" : "a day"));
        } else if (input instanceof Input.SynapseLink) {
            reasons.add("A time folder is read once Synapse Link has finished writing it.");
        }
        Readiness readiness = input.readiness();
        if (readiness.marker() != null) {
            reasons.add("A folder is read once %s lies in it or above it.".formatted(readiness.marker()));
        }
        if (!readiness.settle().isZero()) {
            reasons.add(
                    "A file is read once it has been left alone for %s.".formatted(Formats.span(readiness.settle())));
        }
        if (input instanceof Input.Snapshots && !reasons.isEmpty()) {
            reasons.add("One file that waits holds back its whole snapshot.");
        }
        return reasons;
    }
}
