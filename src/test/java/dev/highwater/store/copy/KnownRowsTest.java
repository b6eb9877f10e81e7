package dev.highwater.store.copy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KnownRowsTest {

    @Test
    void eachRowIsEitherClaimedOnceOrLeftOpen() {
        Random random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            int[] present = random.ints(random.nextInt(1, 12), 0, 8).toArray();
            try (KnownRows known = KnownRows.withRoomFor(present.length, KnownRows.Match.MOVING)
                    .orElseThrow()) {
                Set<Integer> unclaimed = new HashSet<>();
                try (KnownRows.Adder adder = known.new Adder()) {
                    for (int at = 0; at < present.length; at++) {
                        byte[] row = row(present[at]);
                        adder.add(row, 0, row.length, new RowAddress(7, -1, at));
                        unclaimed.add(present[at]);
                    }
                }
                assertThat(known.isComplete()).isTrue();

                KnownRows.Claimer claimer = known.new Claimer();
                List<Integer> accounted = new ArrayList<>();
                for (int value : random.ints(8, 0, 10).toArray()) {
                    byte[] row = row(value);
                    boolean claimed = claimer.claim(row, 0, row.length);
                    if (unclaimed.remove(value)) {
                        assertThat(claimed).isTrue();
                    }
                    if (claimed) {
                        accounted.add(value);
                    }
                }
                openIn(known).forEach(address -> accounted.add(present[address.offset()]));

                assertThat(accounted.stream().mapToInt(Integer::intValue).toArray())
                        .containsExactlyInAnyOrder(present);
                assertThat(openIn(known)).allMatch(address -> address.relation() == 7 && address.block() == -1);
            }
        }
    }

    @Test
    void moreRowsThanWereAnnouncedLeaveItIncomplete() {
        try (KnownRows known = KnownRows.withRoomFor(1, KnownRows.Match.MOVING).orElseThrow()) {
            try (KnownRows.Adder adder = known.new Adder()) {
                for (int value = 0; value < 2; value++) {
                    byte[] row = row(value);
                    adder.add(row, 0, row.length, new RowAddress(0, 0, value));
                }
            }

            assertThat(known.isComplete()).isFalse();
        }
    }

    @Test
    void rowsBeyondTheHeapsShareAreRefusedBeforeAnythingIsAllocated() {
        assertThat(KnownRows.withRoomFor(Runtime.getRuntime().maxMemory() / 100, KnownRows.Match.IN_PLACE))
                .isEmpty();
    }

    private static byte[] row(int value) {
        return ByteBuffer.allocate(Integer.BYTES + RowBytes.ORIGIN_BYTES)
                .putInt(value)
                .putInt(8)
                .putLong(2)
                .putInt(4)
                .putInt(1)
                .array();
    }

    private static List<RowAddress> openIn(KnownRows known) {
        List<RowAddress> open = new ArrayList<>();
        known.forEachOpen(new KnownRows.OpenRowSink() {
            @Override
            public void unclaimed(RowAddress address) {
                open.add(address);
            }

            @Override
            public void moved(RowAddress address, int file, long line, boolean hasTwin) {
                throw new AssertionError("moves were not asked for");
            }
        });
        return open;
    }
}
