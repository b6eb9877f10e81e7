package dev.highwater.format.value;

import java.time.LocalDate;

/** The days since 1970 that PostgreSQL's calendar has. It starts in November 4714 BC. */
public final class PostgresCalendar {

    public static final long FIRST_DAY = LocalDate.of(-4713, 11, 24).toEpochDay();
    public static final long END_DAY = LocalDate.of(5_874_898, 1, 1).toEpochDay();
    public static final long END_DAY_OF_TIMESTAMPS = LocalDate.of(294_277, 1, 1).toEpochDay();

    private PostgresCalendar() {}
}
