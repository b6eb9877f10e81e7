package dev.highwater.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.highwater.cli.client.Endpoint;
import dev.highwater.cli.shell.Output;
import dev.highwater.cli.shell.Shell;
import dev.highwater.testing.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** What all commands share. */
class CommandsTest extends CommandTest {

    @Test
    void springsOptionsStartTheServiceAndAMisspeltCommandDoesNot() {
        assertThat(Commands.takes()).isFalse();
        assertThat(Commands.takes("--server.port=0", "--debug", "-Dx=y", "")).isFalse();
        assertThat(Commands.takes("--server.port=0", "status")).isTrue();
        assertThat(Commands.takes("stauts")).isTrue();
        assertThat(Commands.takes("-f", "definitions")).isTrue();

        assertThat(highwater("stauts").expect(2).err()).contains("highwater status");
    }

    @Test
    void askingForTheVersionStartsNoService() {
        assertThat(Commands.takes("--version")).isTrue();
        assertThat(highwater("--version").expect(0).out()).startsWith("Highwater ");
    }

    @Test
    void aPathOrAnUnsetVariableInPlaceOfASourceIsNamed() {
        for (String name : List.of("", "./lake", "..", "C:\\lake", "%SOURCE%")) {
            assertThat(highwater("export", name).expect(1).err())
                    .contains("\"" + name + "\" is not the name of a source");
        }
    }

    @Test
    void everyCommandHasHelpWithExamples() {
        List<String> names = highwater("--help")
                .expect(0)
                .out()
                .lines()
                .filter(line -> line.matches(" {2}[a-z]+ {2,}[A-Z].*"))
                .map(line -> line.strip().split(" ", 2)[0])
                .toList();

        assertThat(names).contains("plan", "apply").allSatisfy(name -> {
            assertThat(Commands.takes("--debug", name)).isTrue();
            assertThat(highwater(name, "--help").expect(0).out()).contains("Examples:", "  highwater " + name);
        });
    }

    @Test
    void theLocalAdminTokenGoesToTheLocalServiceAlone() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve(".highwater")).resolve("admin-token"), "local\n");

        assertThat(endpoint(Map.of())).isEqualTo(new Endpoint("http://127.0.0.1:8080", "local"));
        assertThatThrownBy(() -> endpoint(Map.of("HIGHWATER_URL", "https://example.com", "HIGHWATER_ADMIN_TOKEN", "x")))
                .hasMessageContaining("Set HIGHWATER_TOKEN");
        assertThat(endpoint(Map.of("HIGHWATER_URL", "https://example.com/hw/api/v1/", "HIGHWATER_TOKEN", "t\r\n")))
                .isEqualTo(new Endpoint("https://example.com/hw", "t"));
        for (String url : List.of("example.com:80", "https://me:secret@example.com", "http://a b", "http:///x")) {
            assertThatThrownBy(() -> endpoint(Map.of("HIGHWATER_URL", url, "HIGHWATER_TOKEN", "t")))
                    .hasMessageStartingWith("HIGHWATER_URL must be")
                    .hasMessageNotContaining("secret");
        }
    }

    @Test
    void aWrongTokenAndAMissingServiceEndDifferently() throws IOException {
        environment.put("HIGHWATER_TOKEN", "not-the-token");
        assertThat(highwater("status", schema).expect(1).err())
                .contains("HIGHWATER_TOKEN")
                .doesNotContain("not-the-token");

        environment.put("HIGHWATER_URL", "http://127.0.0.1:" + Loopback.freePort());
        assertThat(highwater("status", schema).expect(3).err()).startsWith("No answer from http://127.0.0.1:");
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        List<String> asked = new CopyOnWriteArrayList<>();
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", exchange -> {
            asked.add(exchange.getRequestURI().getPath());
            exchange.getResponseHeaders().add("Location", "/sign-in");
            exchange.sendResponseHeaders(302, -1);
            exchange.close();
        });
        proxy.start();
        try {
            environment.put(
                    "HIGHWATER_URL", "http://127.0.0.1:" + proxy.getAddress().getPort());

            assertThat(highwater("status", "shop").expect(1).err()).contains("status 302", "HIGHWATER_URL");
            assertThat(asked).containsExactly("/api/v1/sources/shop/status");
        } finally {
            proxy.stop(0);
        }
    }

    @Test
    void usersTextCannotSteerTheTerminal() {
        assertThat(Output.printable("a\033[2J\r\n$1\\é")).isEqualTo("a\\u001b[2J\\u000d\\u000a$1\\é");
    }

    private Endpoint endpoint(Map<String, String> variables) {
        Output nowhere = new Output(new PrintWriter(Writer.nullWriter()));
        return Endpoint.of(new Shell(variables, folder, InputStream.nullInputStream(), nowhere, nowhere, false));
    }
}
