package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextHasherTest {

    @Test
    void agreesWithTheJdksMacForKeysAndTextsAroundTheBlockSize() {
        byte[] bytes = new byte[300];
        new Random(1).nextBytes(bytes);
        for (int keyLength : new int[] {16, 63, 64, 65, 200}) {
            byte[] secret = Arrays.copyOf(bytes, keyLength);
            TextHasher hasher = new TextHasher(secret);
            for (int length = 0; length < 200; length++) {
                assertThat(new String(hasher.hash(bytes, 7, length), UTF_8))
                        .isEqualTo(HexFormat.of()
                                .formatHex(new Hmac(secret).of(Arrays.copyOfRange(bytes, 7, 7 + length))));
            }
        }
    }
}
