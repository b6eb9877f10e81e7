package dev.highwater.cli.client;

import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.model.Violations.Violation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that the service has answered with a problem. */
public final class Refused extends CommandFailure {

    /** @param code as text, since the service may be newer than this program */
    record Problem(
            String code,
            String detail,
            boolean retryable,
            @Nullable List<Violation> errors) {}

    private final String code;
    private final String detail;
    private final List<Violation> errors;

    Refused(String code, String detail, boolean retryable, List<Violation> errors) {
        super(retryable ? ExitStatus.UNAVAILABLE : ExitStatus.FAILED, lines(code, detail, errors));
        this.code = code;
        this.detail = detail;
        this.errors = List.copyOf(errors);
    }

    public String code() {
        return code;
    }

    public String detail() {
        return detail;
    }

    public List<Violation> errors() {
        return errors;
    }

    private static List<String> lines(String code, String detail, List<Violation> errors) {
        List<String> lines = new ArrayList<>(List.of(code + ": " + detail));
        if (errors.size() > 1) {
            errors.forEach(error -> lines.add("  " + error.field() + " " + error.message()));
        }
        if (code.equals("UNAUTHORIZED")) {
            lines.add("Check HIGHWATER_TOKEN.");
        }
        return lines;
    }
}
