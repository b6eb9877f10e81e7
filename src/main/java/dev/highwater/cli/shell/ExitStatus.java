package dev.highwater.cli.shell;

/** How a command ends. Scripts go by these numbers, so they never change. */
public enum ExitStatus {
    OK(0),
    /** The service refused the request, or the work failed or found faults. */
    FAILED(1),
    /** The command itself is wrong, or a file or a variable that it was given. */
    MISUSED(2),
    /** No service answered, or it was unable to for now. The same command may succeed later. */
    UNAVAILABLE(3),
    /** The files differ from the service, and the command was asked to say so by its status. */
    DIFFERS(4);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}
