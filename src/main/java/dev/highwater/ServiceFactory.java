package dev.highwater;

import java.util.TimeZone;
import java.util.function.Supplier;
import org.springframework.boot.SpringApplication;

/** Prepares the service. As a class of its own, it costs a command that does not ask it none of Spring's classes. */
public final class ServiceFactory implements Supplier<SpringApplication> {

    /**
     * PostgreSQL's driver logs in with the name of the JVM's zone and cannot be given another, and a server that does not
     * know the name refuses it. So the zone becomes UTC, once the log has taken the machine's.
     */
    @Override
    public SpringApplication get() {
        SpringApplication application = new SpringApplication(HighwaterApplication.class);
        application.addInitializers(context -> TimeZone.setDefault(TimeZone.getTimeZone("UTC")));
        return application;
    }
}
