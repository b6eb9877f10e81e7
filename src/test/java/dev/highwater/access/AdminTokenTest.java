package dev.highwater.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.platform.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.env.MockEnvironment;

class AdminTokenTest {

    @TempDir
    Path folder;

    @Test
    void isGeneratedOnceWhenNoneIsConfigured() throws IOException {
        Path file = token(new MockEnvironment()).file().orElseThrow();
        String generated = Files.readString(file).strip();
        assertThat(file).isEqualTo(folder.resolve("admin-token"));
        assertThat(token(new MockEnvironment()).matches(generated)).isTrue();
    }

    @Test
    void aConfiguredOneIsNotWrittenDown() {
        assertThat(configured("0123456789abcdef").matches("0123456789abcdef")).isTrue();
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "                    ", "hunter2", "hunter2 hunter2 hunter2", "hunter2-hunter2-é"})
    void refusesAWeakOrUnsendableOne(String token) {
        assertThatThrownBy(() -> configured(token))
                .hasMessageContaining("HIGHWATER_ADMIN_TOKEN")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void refusesAnEmptiedFile() throws IOException {
        Path file = Files.createFile(folder.resolve("admin-token"));
        assertThatThrownBy(() -> token(new MockEnvironment())).hasMessageContaining(file.toString());
    }

    private AdminToken configured(String token) {
        return token(new MockEnvironment().withProperty("highwater.admin-token", token));
    }

    private AdminToken token(MockEnvironment environment) {
        return new AdminToken(environment, new Home(folder.toString()));
    }
}
