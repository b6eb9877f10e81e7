package dev.highwater.input.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeySetTest {

    private final Random random = new Random(17);
    private final Row row = new Row(List.of(Column.of("key", ColumnType.BINARY)));
    private final KeyBytes spelling = new KeyBytes();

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
                part.add(spelled(key));
            }
            union.addAll(part);
        }

        assertThat(model.stream().filter(key -> !union.contains(spelled(key)))).isEmpty();
        for (int i = 0; i < 300_000; i++) {
            ByteBuffer key = key();
            assertThat(union.contains(spelled(key))).isEqualTo(model.contains(key));
        }
    }

    private KeyBytes spelled(ByteBuffer key) {
        byte[] bytes = new byte[key.remaining()];
        key.get(0, bytes);
        row.setBytes(0, bytes, 0, bytes.length);
        return spelling.of(row);
    }

    private ByteBuffer key() {
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
