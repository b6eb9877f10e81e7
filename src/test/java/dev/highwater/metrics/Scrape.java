package dev.highwater.metrics;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.util.Map;

/** Reads a running service's metrics as Prometheus does. */
final class Scrape {

    private Scrape() {}

    /** The value of each of Highwater's own series, by its name and labels as they are written. */
    static Map<String, Double> of(Api api) {
        Api.Answer answer = api.callAtRoot("GET", "/actuator/prometheus", null);
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.body()
                .lines()
                .filter(line -> line.startsWith("highwater_"))
                .collect(toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
    }
}
