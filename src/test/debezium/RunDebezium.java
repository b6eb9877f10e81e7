import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.format.Json;
import io.debezium.engine.spi.OffsetCommitPolicy;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/**
 * Runs Debezium's engine with the settings in a file, and prints each event on a line as Kafka Connect's file sinks do: a
 * tombstone is {@code null}. When its input ends, it stops and stores how far it has come.
 */
public class RunDebezium {

    public static void main(String[] arguments) throws Exception {
        Properties settings = new Properties();
        try (Reader file = Files.newBufferedReader(Path.of(arguments[0]))) {
            settings.load(file);
        }
        PrintStream events = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        System.setOut(System.err);
        try (DebeziumEngine<ChangeEvent<String, String>> engine = DebeziumEngine.create(Json.class)
                .using(settings)
                // Even with a long interval it would store its position after the first batch, which a crash would not repeat.
                .using((OffsetCommitPolicy) (count, elapsed) -> false)
                .using((succeeded, message, cause) -> {
                    if (!succeeded) {
                        System.err.println(message);
                        cause.printStackTrace();
                        Runtime.getRuntime().halt(1);
                    }
                })
                .notifying(event -> events.println(event.value()))
                .build()) {
            new Thread(engine).start();
            System.in.readAllBytes();
        }
        System.exit(0);
    }
}
