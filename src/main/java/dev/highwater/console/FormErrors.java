package dev.highwater.console;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.ErrorCode.Category;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import dev.highwater.model.Violations.Violation;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.ModelAndView;

/** Why a form was refused. Fields are named as in the API, so a service's findings land at their inputs. */
public record FormErrors(String message, List<Violation> violations) implements Serializable {

    /** Throws again what is Highwater's fault and not the form's, so that it is logged. */
    public static FormErrors of(HighwaterException refused) {
        if (refused.failure().code().category() == Category.INTERNAL) {
            throw refused;
        }
        return new FormErrors(
                refused.failure().message(),
                refused instanceof Violations.Refusal refusal ? refusal.violations() : List.of());
    }

    /** Whether it was turned away for the moment, with nothing wrong in the form or the lake. */
    public static boolean isBusy(HighwaterException refused) {
        return refused.failure().code() == ErrorCode.SERVICE_BUSY;
    }

    public static ModelAndView showBusy(ModelAndView page, HighwaterException refused) {
        page.setStatus(HttpStatus.TOO_MANY_REQUESTS);
        return page.addObject("busy", refused.failure().message());
    }

    /** Empty if the check passes. */
    public static Optional<FormErrors> from(Runnable check) {
        try {
            check.run();
            return Optional.empty();
        } catch (HighwaterException refused) {
            return Optional.of(of(refused));
        }
    }

    /** The faults of the fields whose names begin so. */
    public static Stream<Violation> within(@Nullable FormErrors errors, String prefix) {
        return Stream.ofNullable(errors)
                .flatMap(all -> all.violations.stream())
                .filter(fault -> fault.field().startsWith(prefix));
    }

    public boolean hasAny(String prefix) {
        return within(this, prefix).findAny().isPresent();
    }

    /** For a form that has an input under another name than its field's. */
    public FormErrors renamed(UnaryOperator<String> inputOf) {
        return new FormErrors(
                message,
                violations.stream()
                        .map(fault -> new Violation(inputOf.apply(fault.field()), fault.message()))
                        .toList());
    }

    /** The fault of a field or of an element of it. It continues the field's name, as in "is required". */
    public @Nullable String at(String field) {
        return violations.stream()
                .filter(each -> each.field().equals(field) || each.field().matches("\\Q" + field + "\\E\\[\\d+]"))
                .map(Violation::message)
                .findFirst()
                .orElse(null);
    }

    /** The form's page again, with these errors. */
    public ModelAndView on(ModelAndView page) {
        page.setStatus(HttpStatus.UNPROCESSABLE_CONTENT);
        return page.addObject("errors", this);
    }
}
