package dev.highwater.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor;
import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ErasurePagesTest extends ErasingTest {

    private static final String KEY = "<b>a,b</b>";

    private String page;
    private Visitor admin;

    @BeforeEach
    void load() {
        full("a.csv", "\"" + KEY + "\",a,2024-01-01", "other,b,2024-01-01");
        define("columns: [%s]".formatted(COLUMNS.replace("integer", "string")));
        refresh();
        page = "/console" + table;
        admin = Visitor.signedIn(api.port(), Api.TOKEN);
    }

    @Test
    void aKeyIsErasedOnceTheTablesNameIsTypedAndCanBeLifted() {
        assertThat(admin.post(page + "/key", "key", KEY).text()).contains("Erase this key");
        Visitor.Page review = admin.post(page + "/erasure/review", "key", KEY).expect(200);
        assertThat(review.text()).contains("cannot be undone", "/erasures");
        assertThat(review.html()).contains("&lt;b&gt;a,b").doesNotContain(KEY);

        assertThat(admin.post(page + "/erasure", "key", KEY, "name", "u")
                        .expect(422)
                        .text())
                .contains("must be t");
        assertThat(rows()).hasSize(2);
        String refresh = admin.post(page + "/erasure", "key", KEY, "name", "t").redirect();
        result(refresh.substring(refresh.lastIndexOf('/') + 1), "SUCCEEDED");

        assertThat(rows()).containsExactly("other=b");
        assertThat(admin.get(refresh).expect(200).text())
                .contains("Erasure", "1 key erased from t", "t/FullData/a.csv")
                .doesNotContain("a,b");
        assertThat(admin.post(page + "/key", "key", KEY).text()).contains("Erased", "Lift the erasure");

        assertThat(admin.get(admin.post(page + "/erasure/lift", "key", KEY).redirect())
                        .text())
                .contains("is lifted");
        assertThat(admin.post(page + "/key", "key", KEY).text()).contains("Unknown");
    }

    @Test
    void nobodyButAnAdminIsOfferedToEraseOrToCancelThat() throws SQLException {
        Visitor operator = Visitor.signedIn(
                api.port(),
                api.withToken("name: 'operator', scopes: ['status', 'refresh', 'data']")
                        .token());

        assertThat(operator.post(page + "/key", "key", KEY).expect(200).html()).doesNotContain("/erasure");
        operator.post(page + "/erasure", "key", KEY, "name", "t").expect(403);
        String id;
        try (OpenTransaction commits = holdCommits()) {
            id = startErasing("'other'");
            commits.awaitWaiter();
            String refresh = "/console/refreshes/" + id;

            assertThat(admin.get(refresh).html()).contains(refresh + "/cancel");
            assertThat(operator.get(refresh).expect(200).html()).doesNotContain("/cancel");
            operator.post(refresh + "/cancel").expect(403);
        }
        result(id, "SUCCEEDED");
    }
}
