package dev.highwater;

import java.time.Clock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
@ConfigurationPropertiesScan
public class HighwaterApplication {

    public static void main(String[] args) {
        SpringApplication.run(HighwaterApplication.class, args);
    }

    /** The only source of the time of day, so that tests can set it. */
    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
