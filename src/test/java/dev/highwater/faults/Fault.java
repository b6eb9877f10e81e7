package dev.highwater.faults;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Something that goes wrong, and where. */
record Fault(Kind kind, Point point) {

    enum Target {
        STORAGE,
        CONNECTION,
        INSTANCE,
        DATABASE
    }

    /** Those that take seconds to get over are drawn less often. */
    enum Kind {
        STORAGE_BUSY(Target.STORAGE, 120),
        STORAGE_BREAKS_OFF(Target.STORAGE, 120),
        STORAGE_SILENT(Target.STORAGE, 10),
        CONNECTION_CUT(Target.CONNECTION, 400),
        /** The instance sees it closed, and the server does not. */
        CONNECTION_HALF_OPEN(Target.CONNECTION, 240),
        CONNECTION_SILENT(Target.CONNECTION, 30),
        SIGSTOP(Target.INSTANCE, 25),
        SIGTERM(Target.INSTANCE, 6),
        SIGKILL(Target.INSTANCE, 6),
        /** Its backend goes on with a statement that takes an hour. */
        SIGKILL_IN_LONG_STATEMENT(Target.INSTANCE, 3),
        BACKENDS_KILLED(Target.DATABASE, 20),
        POSTMASTER_KILLED(Target.DATABASE, 10),
        SERVER_KILLED(Target.DATABASE, 10);

        final Target target;
        private final int weight;

        Kind(Target target, int weight) {
            this.target = target;
            this.weight = weight;
        }

        Stream<Fault> everywhere() {
            return Arrays.stream(Point.values()).filter(this::canStrike).map(point -> new Fault(this, point));
        }

        Stream<Fault> at(Point... points) {
            return Arrays.stream(points).map(point -> new Fault(this, point));
        }

        private boolean canStrike(Point point) {
            if (this == SIGKILL_IN_LONG_STATEMENT) {
                return point == Point.WRITING;
            }
            return point != Point.QUEUING && target != (point.isInStorage() ? Target.CONNECTION : Target.STORAGE);
        }
    }

    /** Each kind in its share of the count, at random points. */
    static Stream<Fault> drawn(int count, Random random) {
        int weights = Arrays.stream(Kind.values()).mapToInt(kind -> kind.weight).sum();
        return Arrays.stream(Kind.values()).flatMap(kind -> {
            List<Fault> choices = kind.everywhere().toList();
            return Stream.generate(() -> choices.get(random.nextInt(choices.size())))
                    .limit((long) Math.ceil((double) count * kind.weight / weights));
        });
    }

    boolean hitsAProcess() {
        return kind.target == Target.INSTANCE || kind.target == Target.DATABASE;
    }
}
