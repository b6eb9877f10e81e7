package dev.highwater.console.setup;

import static java.util.stream.Collectors.toMap;

import dev.highwater.definition.Fields;
import dev.highwater.model.Grain;
import dev.highwater.model.Guard;
import dev.highwater.model.Input;
import dev.highwater.model.Violations;
import dev.highwater.refresh.RefreshRequest;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/**
 * What the table editor holds about a full refresh.
 *
 * @param day of the cutoff, as it was typed; empty for none
 * @param confirmed the guards whose boxes are checked
 */
record FullRefreshChoice(boolean asked, String day, String hour, List<Guard> confirmed) {

    static final FullRefreshChoice NONE = new FullRefreshChoice(false, "", "00:00", List.of());
    static final String ASKED = "fullRefresh";
    static final String DAY = "fullRefresh.processIncrementalFrom";

    /** That of an earlier request. */
    static FullRefreshChoice repeating(RefreshRequest request) {
        Instant cutoff = Fields.instant(request.processIncrementalFrom(), DAY, new Violations());
        if (cutoff == null) {
            return new FullRefreshChoice(true, NONE.day, NONE.hour, List.of());
        }
        OffsetDateTime time = cutoff.atOffset(ZoneOffset.UTC);
        return new FullRefreshChoice(true, time.toLocalDate().toString(), hourLabel(time.getHour()), List.of());
    }

    FullRefreshChoice with(MultiValueMap<String, String> posted) {
        return new FullRefreshChoice(
                Form.last(posted, ASKED).map(Boolean::valueOf).orElse(asked),
                Form.last(posted, DAY).orElse(day),
                Form.last(posted, "fullRefresh.hour").orElse(hour),
                Stream.of(Guard.values())
                        .filter(guard -> Form.last(posted, "allow." + guard)
                                .map(Boolean::valueOf)
                                .orElse(confirmed.contains(guard)))
                        .toList());
    }

    FullRefreshChoice confirming(List<Guard> guards) {
        return new FullRefreshChoice(asked, day, hour, guards);
    }

    /** Without the cutoff, or its hour, where the input has none. */
    FullRefreshChoice within(Input input) {
        return new FullRefreshChoice(
                asked, input.hasHours() ? day : NONE.day, input.period() == Grain.HOUR ? hour : NONE.hour, confirmed);
    }

    /** Whether it takes over a table that a deleted definition has left behind. */
    public boolean takesOver() {
        return asked && confirmed.contains(Guard.TARGET_EXISTS);
    }

    public Map<String, String> hours() {
        return IntStream.range(0, 24)
                .mapToObj(FullRefreshChoice::hourLabel)
                .collect(toMap(label -> label, label -> label, (one, other) -> one, TreeMap::new));
    }

    /** A browser takes a year as it is typed, so 26 comes as 0026, which would quietly mean every hour there is. */
    void check(Violations violations) {
        if (asked && day.strip().startsWith("0")) {
            violations.add(
                    DAY,
                    "is in the year %s; type all four digits of the year"
                            .formatted(day.strip().replaceFirst("-.*", "")));
        }
    }

    /** As the API takes it; null if none is named. */
    @Nullable
    String cutoff() {
        return !asked || day.isBlank() ? null : day.strip() + "T" + hour + ":00Z";
    }

    private static String hourLabel(int hour) {
        return LocalTime.of(hour, 0).toString();
    }
}
