package dev.highwater.console.setup;

import java.util.SortedMap;
import org.springframework.util.MultiValueMap;

/**
 * A form between two requests.
 *
 * @param rows how many it has shown of its columns or its webhooks
 * @param typed the inputs that have changed since it was opened, by their names
 */
record StoredForm(DefinitionJson base, int rows, SortedMap<String, String> typed) {

    MultiValueMap<String, String> asPosted() {
        return MultiValueMap.fromSingleValue(typed);
    }
}
