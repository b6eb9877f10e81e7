package dev.highwater.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.platform.Home;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.mock.env.MockEnvironment;

class SecretBoxTest {

    @TempDir
    Path home;

    @Test
    void aSecretOpensOnlyWithItsKeyAndForItsOwner() {
        SecretBox box = box("the-key-of-this-service");
        String sealed = box.seal("sécret", "crm");

        assertThat(box.open(sealed, "crm")).contains("sécret");
        assertThat(box.seal("sécret", "crm")).isNotEqualTo(sealed);
        assertThat(box.open(sealed, "erp")).isEmpty();
        assertThat(box.open(sealed.substring(0, 11), "crm")).isEmpty();
        assertThat(box("the-key-of-another-service").open(sealed, "crm")).isEmpty();
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aKeyIsGeneratedWhenFirstNeededAndKept() {
        SecretBox box = box(null);
        assertThat(home).isEmptyDirectory();

        String sealed = box.seal("secret", "crm");

        assertThat(home.resolve("secret-key")).exists();
        assertThat(box(null).open(sealed, "crm")).contains("secret");
    }

    @Test
    void aShortKeyStopsTheStart() {
        assertThatThrownBy(() -> box("short")).hasMessageContaining("HIGHWATER_SECRET_KEY");
    }

    private SecretBox box(String key) {
        MockEnvironment environment = new MockEnvironment();
        return new SecretBox(
                key == null ? environment : environment.withProperty("highwater.secret-key", key),
                new Home(home.toString()));
    }
}
