package dev.highwater.cli.refresh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.net.httpserver.HttpServer;
import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Endpoint;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Output;
import dev.highwater.cli.shell.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Follows refreshes whose course is scripted by the second, on a stopwatch that only pauses move. */
class RefreshWatchTest implements Stopwatch {

    private record Answer(int status, String body) {}

    private static final Answer HANG_UP = new Answer(0, "");
    private static final Answer DATABASE_DOWN =
            new Answer(503, "{'code': 'DATABASE_UNAVAILABLE', 'detail': 'No database', 'retryable': true}");

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final List<Duration> pauses = new ArrayList<>();
    private final AtomicInteger requests = new AtomicInteger();
    private final HttpServer server;
    private volatile Duration elapsed = Duration.ZERO;

    RefreshWatchTest() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.start();
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    @Override
    public Duration elapsed() {
        return elapsed;
    }

    @Override
    public void pause(Duration time) {
        pauses.add(time);
        elapsed = elapsed.plus(time);
    }

    @Test
    void aLogGetsALineForEachNewPhaseAndOtherwiseOneAMinute() {
        RefreshWatch watch = watch(
                false,
                (id, second) -> second < 1
                        ? refresh(id, "QUEUED", "QUEUED", 0)
                        : second < 150
                                ? refresh(
                                        id,
                                        "REFRESHING",
                                        second < 10 || second % 4 == 0 ? "READING" : "COMMITTING",
                                        1500)
                                : succeeded(id));

        assertThat(watch.follow(List.of("a"))).isEqualTo(ExitStatus.OK);

        assertThat(err.toString().lines())
                .hasSize(5)
                .startsWith("0:00 queued, 0/3,000 files, 0 B", "0:01 reading, 1,500/3,000 files, 1.5 GB");
        assertThat(out).hasToString("shop.a: 1,200 inserted, 0 updated, 0 deleted, 3,000 files read\n");
        assertThat(pauses).isSorted().startsWith(Duration.ofMillis(50)).endsWith(Duration.ofSeconds(2));
    }

    @Test
    void aTerminalGetsOneLineThatFitsAndIsCleared() {
        RefreshWatch watch = watch(
                true,
                (id, second) -> second < 2
                        ? refresh(
                                id, "REFRESHING", second < 1 ? "A_PHASE_OF_A_NEWER_SERVICE".repeat(3) : "READING", 1500)
                        : succeeded(id));

        assertThat(watch.await(List.of("a"))).singleElement().matches(RefreshResult::succeeded);

        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).doesNotContain("\n").endsWith(" \r");
        String onScreen = "";
        List<String> screens = new ArrayList<>();
        for (String drawn : err.toString().lines().toList()) {
            onScreen = drawn + onScreen.substring(Math.min(drawn.length(), onScreen.length()));
            screens.add(onScreen.stripTrailing());
        }
        assertThat(screens)
                .allMatch(screen -> screen.length() < 80)
                .endsWith("[#######---------] 0:01 reading, 1,500/3,000 files, 1.5 GB", "");
    }

    @Test
    void aVerifyIsNotSaidToCommit() {
        RefreshWatch watch = watch(
                false,
                (id, second) -> second < 1
                        ? new Answer(
                                200,
                                refresh(id, "REFRESHING", "COMMITTING", 3000)
                                        .body()
                                        .replace("incremental", "verify"))
                        : succeeded(id));

        watch.await(List.of("a"));

        assertThat(err).hasToString("0:00 comparing, 3,000/3,000 files, 3.0 GB\n");
    }

    @Test
    void ofManyRefreshesItAsksOnlyAboutTheForemost() {
        List<String> ids = IntStream.range(0, 200).mapToObj(String::valueOf).toList();
        RefreshWatch watch = watch(
                false,
                (id, second) -> pauses.size() < 5 && Integer.parseInt(id) >= 3
                        ? refresh(id, "QUEUED", "QUEUED", 0)
                        : id.equals("199") ? refresh(id, "CANCELED", "QUEUED", 0) : succeeded(id));

        assertThat(watch.follow(ids)).isEqualTo(ExitStatus.FAILED);

        assertThat(requests).hasValue(200 + 5 * 8);
        assertThat(err.toString()).startsWith("0:00 queued, 3/200 tables").hasLineCount(1);
        assertThat(out.toString())
                .endsWith("shop.199: canceled\n199 of 200 tables succeeded.\n")
                .hasLineCount(201);
    }

    @Test
    void itRidesOutEachOutageThatIsShortEnough() {
        RefreshWatch watch = watch(false, (id, second) -> {
            if (second < 200) {
                return second < 10 ? HANG_UP : new Answer(502, "<h1>Bad Gateway</h1>");
            }
            return second < 210 ? refresh(id, "QUEUED", "QUEUED", 0) : second < 400 ? DATABASE_DOWN : succeeded(id);
        });

        assertThat(watch.follow(List.of("a"))).isEqualTo(ExitStatus.OK);

        assertThat(err.toString()).startsWith("0:00 the service is unavailable, trying again\n");
    }

    @Test
    void itGivesUpOnALongOutageAndNamesTheRefresh() {
        RefreshWatch watch = watch(false, (id, second) -> id.equals("a") ? succeeded(id) : DATABASE_DOWN);

        assertThatExceptionOfType(CommandFailure.class)
                .isThrownBy(() -> watch.follow(List.of("a", "b")))
                .withMessage("DATABASE_UNAVAILABLE: No database\nStopped waiting for refresh b. That cancels nothing.")
                .matches(failure -> failure.status() == ExitStatus.UNAVAILABLE);
        assertThat(elapsed.toSeconds()).isBetween(300L, 302L);
    }

    @Test
    void itGivesUpAtTheTimeout() {
        RefreshWatch watch = watch(false, (id, second) -> refresh(id, "QUEUED", "QUEUED", 0));

        assertThatExceptionOfType(CommandFailure.class)
                .isThrownBy(() -> watch.answers(List.of("a", "b", "c", "d", "e"), Duration.ofSeconds(5)))
                .withMessage(
                        "The --timeout has passed, after 0:05.\nStopped waiting for refreshes a, b, c and 2 more. That cancels nothing.")
                .matches(failure -> failure.status() == ExitStatus.UNAVAILABLE);
    }

    private RefreshWatch watch(boolean isTerminal, BiFunction<String, Long, Answer> script) {
        String route = "/api/v1/refreshes/";
        server.createContext(route, exchange -> {
            requests.incrementAndGet();
            Answer answer =
                    script.apply(exchange.getRequestURI().getPath().substring(route.length()), elapsed.toSeconds());
            try (exchange) {
                if (!answer.equals(HANG_UP)) {
                    // A connection that is kept open waits 40 ms for each body, on Nagle's algorithm.
                    exchange.getResponseHeaders().set("Connection", "close");
                    byte[] body = answer.body().replace('\'', '"').getBytes(UTF_8);
                    exchange.sendResponseHeaders(answer.status(), body.length);
                    exchange.getResponseBody().write(body);
                }
            }
        });
        Shell shell = new Shell(
                Map.of(),
                Path.of(""),
                InputStream.nullInputStream(),
                new Output(new PrintWriter(out)),
                new Output(new PrintWriter(err)),
                isTerminal);
        Endpoint endpoint =
                new Endpoint("http://127.0.0.1:" + server.getAddress().getPort(), "token");
        return new RefreshWatch(new Client(endpoint), shell, () -> this);
    }

    private static Answer succeeded(String id) {
        return refresh(id, "SUCCEEDED", "COMMITTING", 3000);
    }

    /** Of one table, which is named by the id and has 3,000 files of a megabyte. */
    private static Answer refresh(String id, String status, String phase, long filesDone) {
        return new Answer(200, """
                {'id': '%1$s', 'source': 'shop', 'mode': 'incremental', 'status': '%2$s',
                 'progress': {'phase': '%3$s', 'filesDone': %4$s, 'filesTotal': 3000, 'bytesDone': %5$s, 'bytesTotal': 3000000000},
                 'tables': [{'name': '%1$s', 'status': '%2$s', 'filesRead': %4$s, 'inserted': 1200, 'warnings': []}]}""".formatted(id, status, phase, filesDone, filesDone * 1_000_000));
    }
}
