package dev.highwater.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Shows versions as {@code 1=a 3-5}: the key, the value, and the days of the month on which it starts and ends. */
abstract class HistoryCase extends ServiceTest {
    static final String HISTORY = "history: {enabled: true}";
    static final String FULL = "mode: 'full', tables: ['t']";

    /** After checking that the open ones equal the table. */
    List<String> versions() {
        assertThat(query("select concat(id, '=', v) from $t_history where _hw_valid_to is null order by id"))
                .isEqualTo(rows());
        return query("""
                select concat(id, '=', v, ' ', to_char(_hw_valid_from at time zone 'UTC', 'FMDD'), '-', to_char(_hw_valid_to at time zone 'UTC', 'FMDD'))
                from $t_history order by id, _hw_valid_from""");
    }

    void edit(String fields) {
        result(startEdit(fields), "SUCCEEDED");
    }

    String startEdit(String fields) {
        return api.put(table, definition("fullRefresh: {}, " + fields))
                .json()
                .required("refreshId")
                .stringValue();
    }

    void remove(String... paths) throws IOException {
        for (String path : paths) {
            Files.delete(lake.resolve(path));
        }
    }
}
