package dev.highwater.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.access.AdminToken;
import dev.highwater.console.SignInLinks;
import dev.highwater.platform.Database;
import dev.highwater.platform.ServiceAddress;
import dev.highwater.platform.StartupException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClientResponseException;

/** Writes the lake if there is none, loads it, and prints what to try next. */
@Component
@Profile("demo")
class Demo implements ApplicationRunner {

    private final Path folder;
    private final AdminToken token;
    private final SignInLinks links;
    private final Database database;
    private final Clock clock;
    private final ServiceAddress service;

    Demo(
            @Value("${highwater.demo.lake:lake/demo}") String folder,
            AdminToken token,
            SignInLinks links,
            Database database,
            Clock clock,
            ServiceAddress service) {
        this.folder = Path.of(folder).toAbsolutePath();
        this.token = token;
        this.links = links;
        this.database = database;
        this.clock = clock;
        this.service = service;
    }

    @Override
    public void run(ApplicationArguments arguments) throws IOException, InterruptedException {
        String address = service.url();
        DemoClient api = new DemoClient(address, token);
        String tables;
        try {
            tables = load(api);
        } catch (RestClientResponseException refused) {
            throw new StartupException(
                    "The API refused a request of the demo: " + refused.getResponseBodyAsString(UTF_8),
                    "Mend the cause, or start without the demo: java -jar target/highwater.jar",
                    refused);
        }
        System.out.printf(
                """

                Highwater is running at %1$s
                  Console      %1$s%6$s
                               (this link signs you in once, within %7$d minutes)
                  Swagger UI   %1$s/swagger-ui.html
                  Admin token  %2$s
                  Lake         %3$s (all its data is made up)
                  Tables       %8$s

                Open the table sales for five weeks of hours, with a gap and a bad row:
                  %1$s/console/sources/demo/tables/sales

                Try these in another terminal:
                  %4$s
                  %5$s

                """,
                address,
                token.file().map(Path::toString).orElse("the value of HIGHWATER_ADMIN_TOKEN"),
                folder,
                Commands.curl(address + "/api/v1/sources/demo/status", token),
                Commands.psql("SELECT id, name, city, modified FROM demo.customers ORDER BY id", database),
                links.issue(token.value()),
                SignInLinks.LIFETIME.toMinutes(),
                tables);
        if (api.keepsHistory("customers")) {
            printHistory(address);
        }
    }

    private void printHistory(String address) {
        System.out.printf(
                """
                Customer 2 has moved and been renamed, and customer 4 has moved and been deleted. See their history:
                  %s
                  %s
                  or in the console, look up the key 2 at %s/console/sources/demo/tables/customers/key

                """,
                Commands.curl(address + "/api/v1/sources/demo/tables/customers/explain?key=2", token),
                Commands.psql(
                        "SELECT id, name, city, _hw_valid_from, _hw_valid_to FROM demo.customers_history WHERE id IN (2, 4) ORDER BY 1, 4",
                        database),
                address);
    }

    /** Says how the tables stand. */
    private String load(DemoClient api) throws IOException, InterruptedException {
        DemoLake lake = new DemoLake(folder, clock.instant());
        boolean isNew = lake.create();
        api.define(folder);
        if (isNew) {
            api.refresh();
            lake.addLateFiles();
        }
        return api.refresh();
    }
}
