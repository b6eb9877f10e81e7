package dev.highwater;

import dev.highwater.cli.Commands;
import dev.highwater.cli.shell.Shell;
import java.time.Clock;
import java.util.TimeZone;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
@ConfigurationPropertiesScan
public class HighwaterApplication {

    public static void main(String[] args) {
        if (Commands.takes(args)) {
            System.exit(Commands.run(Shell.ofProcess(), HighwaterApplication::service, args));
        }
        start(args);
    }

    static ConfigurableApplicationContext start(String... args) {
        return service().run(args);
    }

    /**
     * PostgreSQL's driver logs in with the name of the JVM's zone and cannot be given another, and a server that does not
     * know the name refuses it. So the zone becomes UTC, once the log has taken the machine's.
     */
    public static SpringApplication service() {
        SpringApplication application = new SpringApplication(HighwaterApplication.class);
        application.addInitializers(context -> TimeZone.setDefault(TimeZone.getTimeZone("UTC")));
        return application;
    }

    /** The only source of the time of day, so that tests can set it. */
    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
