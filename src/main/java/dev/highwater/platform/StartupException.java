package dev.highwater.platform;

import org.jspecify.annotations.Nullable;

/** A reason not to start that an administrator can mend. It is shown without a stack trace. */
public final class StartupException extends RuntimeException {

    private final String action;

    public StartupException(String problem, String action) {
        this(problem, action, null);
    }

    public StartupException(String problem, String action, @Nullable Throwable cause) {
        super(problem, cause);
        this.action = action;
    }

    public String action() {
        return action;
    }
}
