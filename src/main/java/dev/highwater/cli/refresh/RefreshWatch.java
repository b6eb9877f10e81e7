package dev.highwater.cli.refresh;

import static java.util.Objects.requireNonNull;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Json;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Waits for refreshes to end, and shows their progress on standard error. A wait that is given up ends in a
 * {@link CommandFailure}, and leaves the refreshes running.
 */
public final class RefreshWatch {

    private static final Duration MIN_PAUSE = Duration.ofMillis(50);
    private static final Duration MAX_PAUSE = Duration.ofSeconds(2);
    private static final Duration MAX_OUTAGE = Duration.ofMinutes(5);

    /** Refreshes run roughly in the order in which they were queued, so those further back have nothing to tell yet. */
    private static final int MAX_UNFINISHED_PER_POLL = 8;

    private static final int MAX_IDS_NAMED = 3;

    private final Client client;
    private final Shell shell;
    private final Supplier<Stopwatch> stopwatches;

    public RefreshWatch(Client client, Shell shell) {
        this(client, shell, Stopwatch::start);
    }

    RefreshWatch(Client client, Shell shell, Supplier<Stopwatch> stopwatches) {
        this.client = client;
        this.shell = shell;
        this.stopwatches = stopwatches;
    }

    /** Waits, and prints each table's result on standard output. Gives OK only if all have succeeded. */
    public ExitStatus follow(List<String> refreshIds) {
        List<RefreshResult> results = await(refreshIds);
        print(results);
        return exitStatus(results);
    }

    /** Waits, and gives the results in the order of the ids. */
    public List<RefreshResult> await(List<String> refreshIds) {
        return answers(refreshIds, null).stream()
                .map(answer -> Json.as(answer, RefreshResult.class))
                .toList();
    }

    public void print(List<RefreshResult> results) {
        ResultLines.of(results).forEach(shell.out()::line);
    }

    public static ExitStatus exitStatus(List<RefreshResult> results) {
        return results.stream().allMatch(RefreshResult::succeeded) ? ExitStatus.OK : ExitStatus.FAILED;
    }

    /** Waits, and gives the service's own last answers. */
    List<JsonNode> answers(List<String> refreshIds, @Nullable Duration timeout) {
        Wait wait = new Wait(refreshIds);
        wait.untilAllEnd(timeout);
        return refreshIds.stream().map(id -> requireNonNull(wait.ended.get(id))).toList();
    }

    private final class Wait {

        private final Stopwatch stopwatch = stopwatches.get();
        private final ProgressView view = ProgressView.of(shell);
        private final Map<String, RefreshResult> seen = new HashMap<>();
        private final Map<String, JsonNode> ended = new HashMap<>();
        private final Set<String> unfinished;
        private Duration lastAnswer = Duration.ZERO;

        Wait(List<String> refreshIds) {
            unfinished = new LinkedHashSet<>(refreshIds);
        }

        void untilAllEnd(@Nullable Duration timeout) {
            try {
                for (boolean answered = poll(); !unfinished.isEmpty(); answered = poll()) {
                    Duration elapsed = stopwatch.elapsed();
                    if (timeout != null && elapsed.compareTo(timeout) >= 0) {
                        throw new CommandFailure(
                                ExitStatus.UNAVAILABLE,
                                "The --timeout has passed, after " + Figures.elapsed(elapsed) + ".");
                    }
                    show(answered, elapsed);
                    stopwatch.pause(pauseAfter(elapsed));
                }
            } catch (CommandFailure failure) {
                List<String> lines = new ArrayList<>(failure.lines());
                lines.add(leftRunning());
                throw new CommandFailure(failure.status(), lines);
            } finally {
                view.clear();
            }
        }

        /** Gives whether the service has answered. */
        private boolean poll() {
            try {
                int stillRunning = 0;
                Iterator<String> ids = unfinished.iterator();
                while (ids.hasNext() && stillRunning < MAX_UNFINISHED_PER_POLL) {
                    if (hasEnded(ids.next())) {
                        ids.remove();
                    } else {
                        stillRunning++;
                    }
                }
                return true;
            } catch (CommandFailure failure) {
                if (failure.status() != ExitStatus.UNAVAILABLE
                        || stopwatch.elapsed().minus(lastAnswer).compareTo(MAX_OUTAGE) >= 0) {
                    throw failure;
                }
                return false;
            }
        }

        private boolean hasEnded(String id) {
            JsonNode answer = client.get("/refreshes/" + id);
            lastAnswer = stopwatch.elapsed();
            RefreshResult refresh = Json.as(answer, RefreshResult.class);
            seen.put(id, refresh);
            if (refresh.hasEnded()) {
                ended.put(id, answer);
            }
            return refresh.hasEnded();
        }

        private void show(boolean answered, Duration elapsed) {
            Tally tally = new Tally(seen.values(), ended.size() + unfinished.size() - seen.size());
            if (answered) {
                view.show(tally.phase(), tally.text(), tally.share(), elapsed);
            } else {
                view.show("unavailable", "the service is unavailable, trying again", tally.share(), elapsed);
            }
        }

        private String leftRunning() {
            String named =
                    String.join(", ", unfinished.stream().limit(MAX_IDS_NAMED).toList());
            int more = unfinished.size() - MAX_IDS_NAMED;
            return "Stopped waiting for %s %s%s. That cancels nothing."
                    .formatted(
                            unfinished.size() == 1 ? "refresh" : "refreshes",
                            named,
                            more > 0 ? " and " + more + " more" : "");
        }
    }

    /** Adds about a tenth to the time that a short refresh takes. */
    private static Duration pauseAfter(Duration elapsed) {
        return Collections.min(List.of(MAX_PAUSE, Collections.max(List.of(MIN_PAUSE, elapsed.dividedBy(10)))));
    }
}
