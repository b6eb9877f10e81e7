package dev.highwater.faults;

/** The places in a refresh at which a fault can strike, told from outside by what an instance sends. */
enum Point {
    /** A schedule's refresh is in the queue, but not committed. */
    QUEUING,
    /** An attempt borrows a connection. */
    CONNECTING,
    LISTING,
    /** In the transaction that makes the staging tables. */
    STAGING,
    READING,
    /** The server is in a COPY, and rows are on their way. */
    COPY,
    /** The renewal of a lease holds the job's row. */
    RENEWAL,
    /** The table's rows have been changed, in a transaction that is still open. */
    WRITING,
    /** That transaction holds the job's row too, and lacks only its COMMIT. */
    BEFORE_COMMIT,
    /** The server has committed, and the instance has not heard of it. */
    AFTER_COMMIT,
    /** The job is being marked as ended. */
    ENDING;

    boolean isInStorage() {
        return this == LISTING || this == READING;
    }
}
