package dev.highwater.access;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.platform.StartupException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllowedOriginsTest {

    @ParameterizedTest
    @ValueSource(strings = {"app.example", "https://app.example/console", "https://*.example"})
    void refusesWhatWouldNeverMatch(String origin) {
        assertThatThrownBy(() -> new AllowedOrigins(List.of(origin)).corsFilter())
                .isInstanceOf(StartupException.class)
                .hasMessageContaining(origin);
    }
}
