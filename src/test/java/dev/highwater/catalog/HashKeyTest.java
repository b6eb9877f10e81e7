package dev.highwater.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.format.value.Literals;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.KeyDigest;
import dev.highwater.model.KeyHasher;
import dev.highwater.platform.Home;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.mock.env.MockEnvironment;

class HashKeyTest {

    @TempDir
    private Path home;

    /** Databases hold such hashes, so a key that got another would come back. */
    @Test
    void aKeysHashDependsOnTheSettingAloneAndNeverChanges() {
        assertThat(hashOf42("highwater.hash-key", "a-hash-key-for-this-test"))
                .isEqualTo("8c5a7a17a26ff1cab08abda4d691d5b5");
        assertThat(hashOf42("highwater.hash-key", "the-key-of-another-service"))
                .isNotEqualTo("8c5a7a17a26ff1cab08abda4d691d5b5");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aGeneratedKeyOutlastsAChangeOfTheSecretKey() {
        String hash = hashOf42("highwater.secret-key", "the-first-secret-key");

        assertThat(home.resolve("hash-key")).exists();
        assertThat(hashOf42("highwater.secret-key", "the-second-secret-key")).isEqualTo(hash);
    }

    @Test
    void aShortKeyStopsTheStart() {
        assertThatThrownBy(() -> key("highwater.hash-key", "short")).hasMessageContaining("HIGHWATER_HASH_KEY");
    }

    private String hashOf42(String setting, String value) {
        KeyDigest digest = new KeyDigest();
        digest.add(Literals.operand(Column.of("id", ColumnType.INTEGER), "42"), 0);
        return HexFormat.of()
                .formatHex(KeyHasher.derivedFrom(key(setting, value).hmac()).hash(digest.value()));
    }

    private HashKey key(String setting, String value) {
        return new HashKey(new MockEnvironment().withProperty(setting, value), new Home(home.toString()));
    }
}
