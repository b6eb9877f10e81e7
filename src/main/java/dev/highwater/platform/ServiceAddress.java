package dev.highwater.platform;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Where a browser on this machine finds the service. */
@Component
public class ServiceAddress {

    private static final Logger log = LoggerFactory.getLogger(ServiceAddress.class);

    private final Environment environment;

    ServiceAddress(Environment environment) {
        this.environment = environment;
    }

    /** Known once the server has started. */
    public String url() {
        String bound = environment.getRequiredProperty("server.address");
        String host = bound.matches("0\\.0\\.0\\.0|::") ? "127.0.0.1" : bound.contains(":") ? "[" + bound + "]" : bound;
        return "http://" + host + ":" + environment.getRequiredProperty("local.server.port");
    }

    @EventListener(ApplicationStartedEvent.class)
    void announce() {
        log.info("The console is at {}", url());
    }
}
