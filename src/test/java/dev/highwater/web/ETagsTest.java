package dev.highwater.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ETagsTest extends HttpTest {

    private static final String CURRENT = ETags.of("current");

    @ParameterizedTest
    @ValueSource(strings = {"TAG", "*", "\"old\", TAG"})
    void matches(String header) {
        assertThatNoException().isThrownBy(() -> ETags.requireMatch(header.replace("TAG", CURRENT), CURRENT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"old\"", "W/TAG", "", "unquoted"})
    void doesNotMatch(String header) {
        assertThatThrownBy(() -> ETags.requireMatch(header.replace("TAG", CURRENT), CURRENT))
                .hasMessageContaining("present version");
    }

    @Test
    void whatDoesNotExistMatchesOnlyAnAbsentHeader() {
        assertThatNoException().isThrownBy(() -> ETags.requireMatch(null, null));
        assertThatThrownBy(() -> ETags.requireMatch("*", null)).hasMessageContaining("does not exist");
    }

    @Test
    void anUnchangedResourceIsNotSentAgain() {
        Answer first = get(PROBE + "/stamp");
        assertThat(first.body()).isEqualTo("{\"at\":\"2023-01-21T08:00:00Z\",\"note\":null}");
        assertThat(send(request(PROBE + "/stamp").header("If-None-Match", first.header("ETag")))
                        .status())
                .isEqualTo(304);
    }
}
