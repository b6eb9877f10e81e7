package dev.highwater.input.cdm;

import dev.highwater.input.propose.Notes;
import dev.highwater.model.HighwaterException;
import java.util.Optional;

/** What a manifest or a model says cannot be followed. The message gives the reason, worded to follow "because". */
final class Unresolved extends RuntimeException {

    private static final long serialVersionUID = 1;

    Unresolved(String reason) {
        super(reason, null, false, false);
    }

    /** Runs the step, and gives the reason if a document or a file stood in its way. A failure of the whole storage is thrown. */
    static Optional<String> faultOf(Runnable step) {
        try {
            step.run();
            return Optional.empty();
        } catch (Unresolved e) {
            return Optional.ofNullable(e.getMessage());
        } catch (HighwaterException e) {
            Notes.rethrowOutage(e);
            return Optional.of("of " + e.failure().message());
        }
    }
}
