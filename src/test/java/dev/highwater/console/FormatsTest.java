package dev.highwater.console;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {

    private final Formats show = new Formats(Clock.fixed(Instant.parse("2024-03-10T08:15:00Z"), UTC));

    @ParameterizedTest
    @CsvSource({"0, 0 B", "999, 999 B", "1000, 1.0 kB", "99960, 100 kB", "999600, 1.0 MB", "1500000000, 1.5 GB"})
    void bytes(long bytes, String shown) {
        assertThat(show.bytes(bytes)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({"0.004, 4 ms", "1.26, 1.3 s", "61, 1 min 1 s", "7260, 2 h 1 min"})
    void seconds(double seconds, String shown) {
        assertThat(show.seconds(seconds)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({
        "2024-03-10T08:14:30Z, just now",
        "2024-03-10T08:15:30Z, within a minute",
        "2024-03-09T08:00:00Z, 24 h ago",
        "2024-03-13T09:00:00Z, in 3 days"
    })
    void relativeTimes(Instant instant, String shown) {
        assertThat(show.relative(instant)).isEqualTo(shown);
    }

    @Test
    void aLongValueIsCutBetweenCharactersAndSaysSo() {
        assertThat(show.cut("🌊".repeat(300))).isEqualTo("🌊".repeat(300));
        assertThat(show.cut("🌊".repeat(1200))).isEqualTo("🌊".repeat(300) + "… (1,200 characters)");
    }
}
