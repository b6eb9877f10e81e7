package dev.highwater.input.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeySetTest {

    private final Random random = new Random(17);

    /** So many keys share a hash with another that only their bytes tell them apart. */
    @Test
    void aUnionOfSetsHoldsExactlyTheKeysThatWereAdded() {
        Set<ByteBuffer> model = new HashSet<>();
        KeySet union = new KeySet();
        for (int size : new int[] {0, 1, 24, 25, 300_000, 7, 50_000}) {
            KeySet part = new KeySet();
            for (int i = 0; i < size; i++) {
                ByteBuffer key = key();
                model.add(key);
                part.add(key);
            }
            union.addAll(part);
        }

        assertThat(model.stream().filter(key -> !union.contains(key))).isEmpty();
        for (int i = 0; i < 300_000; i++) {
            ByteBuffer key = key();
            assertThat(union.contains(key)).isEqualTo(model.contains(key));
        }
    }

    private ByteBuffer key() {
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
