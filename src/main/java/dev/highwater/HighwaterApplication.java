package dev.highwater;

import dev.highwater.cli.Commands;
import dev.highwater.cli.shell.Shell;
import java.time.Clock;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
@ConfigurationPropertiesScan
public class HighwaterApplication {

    public static void main(String[] args) {
        if (Commands.takes(args)) {
            System.exit(Commands.run(Shell.ofProcess(), new ServiceFactory(), args));
        }
        new ServiceFactory().get().run(args);
    }

    /** The only source of the time of day, so that tests can set it. */
    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
