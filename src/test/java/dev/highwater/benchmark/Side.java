package dev.highwater.benchmark;

import java.util.ArrayList;
import java.util.List;

/** One side of a comparison, and the times that it has taken. */
final class Side {

    static final int WARM_UP = 0;

    interface Trial {

        /** Prepares the work, does it, and says how many seconds the work alone took. */
        double run(int round) throws Exception;
    }

    private final Trial trial;
    private final int firstRound;
    private final List<Double> seconds = new ArrayList<>();

    Side(Trial trial) {
        this(trial, WARM_UP);
    }

    private Side(Trial trial, int firstRound) {
        this.trial = trial;
        this.firstRound = firstRound;
    }

    /** For long work whose code the other side's warm-up runs. */
    static Side withoutWarmUp(Trial trial) {
        return new Side(trial, WARM_UP + 1);
    }

    void run(int round) throws Exception {
        if (round >= firstRound) {
            double taken = trial.run(round);
            if (round != WARM_UP) {
                seconds.add(taken);
            }
        }
    }

    Timings timings() {
        return new Timings(seconds);
    }
}
