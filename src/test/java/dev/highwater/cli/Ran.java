package dev.highwater.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.ServiceFactory;
import dev.highwater.cli.shell.Output;
import dev.highwater.cli.shell.Shell;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** What a command has printed, and how it has ended. */
public record Ran(int status, String out, String err) {

    private static final int MAX_MINUTES = 4;

    /** Runs a command in this JVM. */
    public static Ran here(Map<String, String> environment, Path folder, String in, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Shell shell = new Shell(
                environment,
                folder,
                new ByteArrayInputStream(in.getBytes(UTF_8)),
                new Output(new PrintWriter(out)),
                new Output(new PrintWriter(err)),
                false);
        return new Ran(Commands.run(shell, new ServiceFactory(), args), out.toString(), err.toString());
    }

    /** Runs the built jar to its end, so only a test named {@code *IT} can. */
    public static Ran fromJar(Map<String, String> environment, Path folder, String... args)
            throws IOException, InterruptedException {
        Path out = Files.createTempFile("highwater", ".out");
        Path err = Files.createTempFile("highwater", ".err");
        Process process = jar(environment, folder, args)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(MAX_MINUTES, TimeUnit.MINUTES))
                    .as("%s ends", List.of(args))
                    .isTrue();
            return new Ran(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroy();
            Files.delete(out);
            Files.delete(err);
        }
    }

    /** The built jar, with none of the settings that the tests were started with. */
    public static ProcessBuilder jar(Map<String, String> environment, Path folder, String... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Path.of("target", "highwater.jar").toAbsolutePath().toString()));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeIf(variable -> variable.matches("(HIGHWATER|SPRING|SERVER)_.*"));
        builder.environment().putAll(environment);
        return builder;
    }

    public Ran expect(int expectedStatus) {
        assertThat(status).as("%s%s", out, err).isEqualTo(expectedStatus);
        return this;
    }
}
