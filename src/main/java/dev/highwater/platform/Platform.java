package dev.highwater.platform;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** The systems that PostgreSQL is packaged for. A jar holds the archive of one of them, or of all. */
enum Platform {
    LINUX("Linux on x86-64", "linux-amd64", "linux-x86_64"),
    LINUX_ARM("Linux on Arm", "linux-arm64v8", "linux-arm_64"),
    ALPINE("Alpine Linux on x86-64", "linux-amd64-alpine", "linux-x86_64-alpine_linux"),
    /** Its programs are universal: one archive serves both kinds of processor. */
    MACOS("macOS", "darwin-amd64", "darwin-x86_64"),
    /** Windows on Arm runs these programs by emulation. */
    WINDOWS("Windows", "windows-amd64", "windows-x86_64");

    private static final Set<String> X86_64 = Set.of("amd64", "x86_64");
    private static final String ARM_64 = "aarch64";

    private final String title;
    private final String nameInBuild;
    private final String archive;

    Platform(String title, String nameInBuild, String nameOfArchive) {
        this.title = title;
        this.nameInBuild = nameInBuild;
        this.archive = "postgres-" + nameOfArchive + ".txz";
    }

    static Platform current() {
        return of(
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Files.exists(Path.of("/etc/alpine-release")));
    }

    /** Alpine has a C library of its own, on which the programs for other Linuxes do not run. */
    static Platform of(String system, String processor, boolean isAlpine) {
        boolean isX86 = X86_64.contains(processor);
        boolean isArm = processor.equals(ARM_64);
        if (system.startsWith("Mac")) {
            return MACOS;
        }
        if (system.startsWith("Windows") && (isX86 || isArm)) {
            return WINDOWS;
        }
        if (system.equals("Linux") && isX86) {
            return isAlpine ? ALPINE : LINUX;
        }
        if (system.equals("Linux") && isArm && !isAlpine) {
            return LINUX_ARM;
        }
        throw new StartupException(
                "There is no embedded PostgreSQL for %s on %s."
                        .formatted(isAlpine ? "Alpine Linux" : system, processor),
                "Set SPRING_DATASOURCE_URL to a PostgreSQL of your own.");
    }

    InputStream openArchive() {
        return openArchive(Platform.class.getClassLoader());
    }

    InputStream openArchive(ClassLoader jar) {
        InputStream content = jar.getResourceAsStream(archive);
        if (content == null) {
            throw new StartupException(
                    "This jar was built for another platform, and holds no PostgreSQL for %s.".formatted(title),
                    """
                    Do one of these:
                      Build it on this machine:  mvn -DskipTests package
                      Build it for this machine: mvn -DskipTests package -Dpostgres.platform=%s
                      Build it for all:          mvn -DskipTests package -Pall-platforms
                      Set SPRING_DATASOURCE_URL to a PostgreSQL of your own.""".formatted(nameInBuild));
        }
        return content;
    }
}
