package dev.highwater.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {

    private static final ClassLoader WITHOUT_ARCHIVES = ClassLoader.getPlatformClassLoader();

    @Test
    void theBuildBringsThePostgresqlOfItsOwnPlatform() throws IOException {
        try (InputStream archive = new BufferedInputStream(Platform.current().openArchive())) {
            assertThat(CompressorStreamFactory.detect(archive)).isEqualTo(CompressorStreamFactory.XZ);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Linux,      amd64,   false, Linux on x86-64,        linux-amd64",
        "Linux,      aarch64, false, Linux on Arm,           linux-arm64v8",
        "Linux,      amd64,   true,  Alpine Linux on x86-64, linux-amd64-alpine",
        "Mac OS X,   x86_64,  false, macOS,                  darwin-amd64",
        "Mac OS X,   aarch64, false, macOS,                  darwin-amd64",
        "Windows 11, amd64,   false, Windows,                windows-amd64",
        "Windows 11, aarch64, false, Windows,                windows-amd64"
    })
    void aJarOfAnotherPlatformSaysWhatToDo(
            String system, String processor, boolean isAlpine, String title, String nameInBuild) throws IOException {
        Platform platform = Platform.of(system, processor, isAlpine);

        assertThatExceptionOfType(StartupException.class)
                .isThrownBy(() -> platform.openArchive(WITHOUT_ARCHIVES))
                .withMessageEndingWith("holds no PostgreSQL for " + title + ".")
                .satisfies(refusal -> assertThat(refusal.action())
                        .contains(
                                "Build it on this machine",
                                "-Dpostgres.platform=" + nameInBuild + "\n",
                                "-Pall-platforms",
                                "SPRING_DATASOURCE_URL"));
        assertThat(Files.readString(Path.of("pom.xml")))
                .contains("<postgres.platform>" + nameInBuild + "<", "<id>all-platforms<");
    }

    @ParameterizedTest
    @CsvSource({
        "Linux,   aarch64, true,  Alpine Linux on aarch64",
        "Linux,   s390x,   false, Linux on s390x",
        "FreeBSD, amd64,   false, FreeBSD on amd64"
    })
    void noBuildIsAdvisedWhereNoneWouldHelp(String system, String processor, boolean isAlpine, String named) {
        assertThatExceptionOfType(StartupException.class)
                .isThrownBy(() -> Platform.of(system, processor, isAlpine))
                .withMessage("There is no embedded PostgreSQL for " + named + ".")
                .satisfies(refusal -> assertThat(refusal.action())
                        .contains("SPRING_DATASOURCE_URL")
                        .doesNotContain("mvn"));
    }
}
