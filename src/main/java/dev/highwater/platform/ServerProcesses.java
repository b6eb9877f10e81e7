package dev.highwater.platform;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The processes that serve a data folder. After a reboot the number in its lock file may belong to anything, so only a
 * process that runs the home folder's own programs is ever taken for one of them.
 */
final class ServerProcesses {

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);
    private static final int MAX_LOOKS = 200;

    private final Path data;
    private final Programs programs;
    private @Nullable Path startedAs;

    ServerProcesses(Path data, Programs programs) {
        this.data = data;
        this.programs = programs;
    }

    /** Under an emulator the server shows as another program, and must not be taken for dead. */
    void noteStart() throws IOException {
        startedAs = lockHolder().orElse(null);
    }

    boolean hasServer() throws IOException {
        return lockHolder()
                .filter(program -> programs.include(program) || program.equals(startedAs))
                .isPresent();
    }

    /**
     * Clears the way after a crash. A backend that is busy computing does not notice that its server has died, and no new
     * server starts beside it.
     */
    void clearRemains() throws IOException {
        Optional<Path> holder = lockHolder();
        if (holder.filter(ServerProcesses::isPostgres).isPresent()) {
            return; // somebody else's server, of which PostgreSQL will tell
        }
        List<ProcessHandle> remains =
                ProcessHandle.allProcesses().filter(this::isRemnant).toList();
        remains.forEach(ProcessHandle::destroyForcibly);
        for (int look = 0; look < MAX_LOOKS && remains.stream().anyMatch(this::isRemnant); look++) {
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        }
        if (holder.isPresent()) {
            Files.deleteIfExists(lockFile());
        }
    }

    /** The program of the process that the lock file names, if there is such a process. */
    private Optional<Path> lockHolder() throws IOException {
        try {
            return Files.readString(lockFile(), StandardCharsets.ISO_8859_1)
                    .lines()
                    .findFirst()
                    .filter(pid -> pid.matches("[0-9]{1,10}"))
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                    .map(ServerProcesses::programOf);
        } catch (NoSuchFileException stopped) {
            return Optional.empty();
        }
    }

    /** The same programs may be serving a restored copy. Only Linux tells which folder a process works in. */
    private boolean isRemnant(ProcessHandle process) {
        Path program = programOf(process);
        try {
            return programs.include(program)
                    && isPostgres(program)
                    && Files.isSameFile(Path.of("/proc", Long.toString(process.pid()), "cwd"), data);
        } catch (IOException unknown) {
            return false;
        }
    }

    private Path lockFile() {
        return data.resolve("postmaster.pid");
    }

    private static Path programOf(ProcessHandle process) {
        return Path.of(process.info().command().orElse(""));
    }

    private static boolean isPostgres(Path program) {
        return String.valueOf(program.getFileName()).startsWith("postgres");
    }
}
