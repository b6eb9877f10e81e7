package dev.highwater.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.zonky.test.db.postgres.util.LinuxUtils;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.springframework.util.DigestUtils;

/** The PostgreSQL programs that the jar carries for this system, unpacked where no other user can replace them. */
final class Programs {

    private static final int MAX_QUOTED_LINES = 15;

    /** PostgreSQL's programs start each other through a shell, with their paths in double quotes. */
    private static final Pattern SPECIAL_IN_SHELL = Pattern.compile("[\"$`]");

    private final Path folder;
    private final Path bin;

    private Programs(Path folder, Path bin) {
        this.folder = folder;
        this.bin = bin;
    }

    static Programs install(Path folder) throws IOException {
        Path real = folder.toRealPath();
        if (SPECIAL_IN_SHELL.matcher(real.toString()).find()) {
            throw new StartupException(
                    "PostgreSQL cannot run in %s, because of a \", $ or ` in that path.".formatted(real),
                    "Set HIGHWATER_HOME to a folder without them.");
        }
        Platform platform = Platform.current();
        Path target;
        try (InputStream archive = platform.openArchive()) {
            target = real.resolve("programs-" + DigestUtils.md5DigestAsHex(archive));
        }
        if (Files.notExists(target)) {
            AtomicFolders.publish(target, draft -> unpack(platform, draft));
        }
        return new Programs(real, target.resolve("bin"));
    }

    private static void unpack(Platform platform, Path target) throws IOException {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new XZCompressorInputStream(platform.openArchive()))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path path = entry.resolveIn(target);
                Files.createDirectories(entry.isDirectory() ? path : requireNonNull(path.getParent()));
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, path);
                    path.toFile().setExecutable(path.startsWith(target.resolve("bin")));
                }
            }
        }
    }

    /** Whether this program was unpacked here, by this release or another. */
    boolean include(Path program) {
        return program.startsWith(folder);
    }

    /** Runs a program to its end, and throws a {@link StartupException} with its last words if it fails. */
    void run(String program, List<String> arguments, Duration maxWait) throws IOException {
        // PostgreSQL refuses to run as root. In a user namespace of its own, root is nobody.
        List<String> command = new ArrayList<>(LinuxUtils.isUnshareAvailable() ? List.of("unshare", "-U") : List.of());
        command.add(bin.resolve(program).toString());
        command.addAll(arguments);
        Path output = folder.resolve(program + ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(variable -> variable.matches("(PG|HIGHWATER_).*"));
        if (!succeeds(builder.start(), maxWait)) {
            throw new StartupException(
                    "The embedded database's %s failed:\n%s".formatted(program, endOf(output)),
                    "Mend the cause and start again, or set SPRING_DATASOURCE_URL to a PostgreSQL of your own.");
        }
    }

    private static boolean succeeds(Process process, Duration maxWait) throws InterruptedIOException {
        try {
            return process.waitFor(maxWait.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for PostgreSQL");
        } finally {
            process.destroy();
        }
    }

    static String endOf(Path log) throws IOException {
        List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - MAX_QUOTED_LINES), lines.size()));
    }
}
