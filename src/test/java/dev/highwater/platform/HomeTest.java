package dev.highwater.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class HomeTest {

    @TempDir
    Path scratch;

    @Test
    void aSecretIsMadeOnceAndIsPrivate() throws IOException {
        Path folder = scratch.resolve("a/home");
        String secret = new Home(folder.toString()).secret("key");
        assertThat(new Home(folder.toString()).secret("key")).isEqualTo(secret).hasSize(64);
        assertThat(new Home(folder.toString()).secret("other")).isNotEqualTo(secret);
        assertThat(mode(folder)).isEqualTo("rwx------");
        assertThat(mode(folder.resolve("key"))).isEqualTo("rw-------");
    }

    @Test
    void aFolderThatIsInOtherUseKeepsItsMode() throws IOException {
        Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.createFile(scratch.resolve("somebody's file"));
        assertThat(mode(new Home(scratch.toString()).privateFolder("postgres"))).isEqualTo("rwx------");
        assertThat(mode(scratch)).isEqualTo("rwxr-xr-x");
    }

    @Test
    void aHomeThatCannotBeMadeIsNamed() throws IOException {
        Path file = Files.createFile(scratch.resolve("file"));
        assertThatThrownBy(() -> new Home(file.toString()).secret("key"))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining(file.toString());
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
