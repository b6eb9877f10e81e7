package dev.highwater.console.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.catalog.SecretBox;
import dev.highwater.console.Visitor;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class StoredSessionsTest extends ServiceTest {

    private static final String SIGN_IN = "/console/sign-in";

    @Autowired
    private SecretBox secrets;

    private Visitor visitor;
    private String draft;

    @BeforeEach
    void typeASecret() {
        sql("delete from highwater.console_session");
        visitor = Visitor.signedIn(api.port(), Api.TOKEN);
        draft = visitor.get("/console/new-source").redirect();
        visitor.post(draft, "storage.type", "s3", "storage.auth.secret", "TopSecret123", "go", "storage")
                .expect(302);
    }

    @Test
    void whoReadsTheDatabaseGetsNeitherASecretNorASession() {
        assertThat(visitor.get(draft).text()).contains("Entered, and not shown again");
        List<String> stored = query("""
                select encode(attribute_bytes, 'escape') from highwater.console_session_attributes
                union all select sealed from highwater.console_draft""");
        assertThat(stored)
                .hasSizeGreaterThan(2)
                .map(text -> text + new String(Base64.getDecoder().decode(text.substring("v1:".length())), UTF_8))
                .noneMatch(text -> text.contains(Api.TOKEN) || text.contains("TopSecret123") || text.contains("java."));

        String id = query("select session_id from highwater.console_session").get(0);
        for (String cookie : List.of(id, Base64.getEncoder().encodeToString(id.getBytes(UTF_8)))) {
            assertThat(new Visitor(api.port())
                            .get("/", "Cookie", "highwater-session=" + cookie)
                            .redirect())
                    .isEqualTo(SIGN_IN);
        }
    }

    @Test
    void whatAnotherVersionHasStoredIsLetGo() {
        String owner = query("select concat('draft ', id, ' of session ', session_id) from highwater.console_draft")
                .get(0);
        String json = secrets.open(
                        query("select sealed from highwater.console_draft").get(0), owner)
                .orElseThrow();
        for (String other : List.of(json.replace("\"reached\"", "\"step\""), json.replace("\"s3\"", "\"ftp\""), "{}")) {
            jdbc.sql("update highwater.console_draft set sealed = ?")
                    .param(secrets.seal(other, owner))
                    .update();
            assertThat(visitor.get(draft).expect(404).text()).contains("Please begin again");
        }

        jdbc.sql("update highwater.console_session_attributes set attribute_bytes = ?")
                .param(new SealedAttributes(secrets).seal("of another form".getBytes(UTF_8)))
                .update();
        assertThat(visitor.get("/").redirect()).isEqualTo(SIGN_IN);
        visitor.get(SIGN_IN).expect(200);
        visitor.post(SIGN_IN, "token", Api.TOKEN).expect(302);
        visitor.get("/").expect(200);
    }

    @Test
    void theApiAndTheAssetsNeitherMakeNorTouchASession() {
        sql("update highwater.console_session set principal_name = 'untouched'");

        visitor.get("/api/v1/sources", "Authorization", "Bearer " + Api.TOKEN).expect(200);
        visitor.get("/api/v1/sources").expect(401);
        visitor.get("/assets/console.css").expect(200);
        assertThat(api.call("GET", "/sources", null).header("Set-Cookie")).isNull();

        assertThat(query("select principal_name from highwater.console_session"))
                .containsExactly("untouched");
        visitor.get("/").expect(200);
        assertThat(query("select principal_name from highwater.console_session"))
                .containsOnlyNulls();
    }

    @Test
    void draftsEndWithTheirSession() {
        visitor.post("/console/sign-out").expect(302);

        assertThat(query("select id from highwater.console_draft")).isEmpty();
    }

    @Test
    void aSessionEndsAfterTwelveHoursWithoutARequest() {
        sql("update highwater.console_session set last_access_time = last_access_time - 11 * 3600 * 1000");
        visitor.get("/").expect(200);

        sql("update highwater.console_session set last_access_time = last_access_time - 13 * 3600 * 1000");
        assertThat(visitor.get("/").redirect()).isEqualTo(SIGN_IN);
    }
}
