package dev.highwater.console.setup;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import org.springframework.util.MultiValueMap;

/**
 * The page that last wrote to a draft. A page posts all its inputs, so one that has not seen another tab's changes would
 * undo them. Each therefore sends an id of its own, and a digest of what it was last shown.
 */
record LastPage(String id) {

    static final LastPage NONE = new LastPage("");

    /** A page knows what it has written itself, even if the answer has not reached it yet. */
    boolean isKnownTo(MultiValueMap<String, String> posted, String state) {
        return Form.last(posted, "state").map(state::equals).orElse(true) || (!id.isEmpty() && equals(of(posted)));
    }

    /** The page that has posted, unless it has changed a form whose state it did not know. */
    LastPage next(MultiValueMap<String, String> posted, String before, String after) {
        if (isKnownTo(posted, before) || before.equals(after)) {
            return of(posted);
        }
        throw refusal("This form has been changed in another tab, so nothing was taken from this one");
    }

    static HighwaterException refusal(String reason) {
        return new HighwaterException(ErrorCode.PRECONDITION_FAILED, reason + ". Load its page again");
    }

    private static LastPage of(MultiValueMap<String, String> posted) {
        return new LastPage(Form.last(posted, "page").orElse(""));
    }
}
