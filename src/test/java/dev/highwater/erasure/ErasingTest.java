package dev.highwater.erasure;

import dev.highwater.testing.ServiceTest;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The running service, with the words for erasing from {@code t}. */
abstract class ErasingTest extends ServiceTest {

    static final String FULL = "mode: 'full', tables: ['t']";
    static final String QUARANTINE = "onBadRow: 'quarantine', maxBadPercent: 100";
    static final String TRACKED = "history: {enabled: true}, changeFeed: {enabled: true}";

    /** Each key is written as its values, such as {@code 1, 'a'}. */
    String startErasing(String... keys) {
        return api.post(table + "/erasures", "{keys: [[%s]]}".formatted(String.join("], [", keys)))
                .expect(202)
                .path("id")
                .stringValue();
    }

    JsonNode erase(String... keys) {
        return result(startErasing(keys), "SUCCEEDED");
    }

    String stateOf(Object key) {
        return api.get(table + "/explain?key=" + key).path("state").stringValue();
    }

    static String recompute(String condition) {
        return "mode: 'recompute', tables: ['t'], scope: {where: [{%s}]}".formatted(condition);
    }

    static List<String> filesNamedBy(JsonNode result) {
        return result.at("/erasure/files")
                .valueStream()
                .map(JsonNode::stringValue)
                .toList();
    }
}
