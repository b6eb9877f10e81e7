package dev.highwater.input.changes;

import java.math.BigDecimal;
import java.util.Random;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A table in another database, and seeded changes to it. */
final class UpstreamWorkload {

    static final String TABLE = "public.customers";

    private static final int KEYS = 40;

    private final JdbcClient jdbc;
    private final Random random;
    private boolean hasTier;
    private int marks;

    UpstreamWorkload(JdbcClient jdbc, long seed) {
        this.jdbc = jdbc;
        this.random = new Random(seed);
        run("""
            create table customers (id integer primary key, name text, balance numeric(12, 2), rate numeric, born date,
                                    seen timestamptz, active boolean, notes text, photo bytea, settings jsonb);
            alter table customers alter notes set storage external, alter photo set storage external, alter settings set storage external""");
        IntStream.range(0, KEYS).forEach(this::insert);
    }

    void change(int count) {
        for (int i = 0; i < count; i++) {
            int id = random.nextInt(KEYS);
            switch (random.nextInt(10)) {
                case 0, 1, 2 -> insert(id);
                case 3 -> run("delete from customers where id = " + id);
                case 4 -> run("update customers set notes = %s where id = %d".formatted(large(), id));
                // Under a new key no earlier change could give the large values, so they are written again.
                case 5 -> run("""
                    update customers set (id, notes, photo, settings) = (%d, %s) where id = %d
                    and not exists (select from customers where id = %1$d)""".formatted(random.nextInt(KEYS), largeValues(), id));
                default ->
                    run("update customers set (name, balance, rate, born, seen, active) = (%s) where id = %d"
                            .formatted(smallValues(), id));
            }
            if (hasTier && random.nextBoolean()) {
                run("update customers set tier = %d where id = %d".formatted(random.nextInt(5), id));
            }
        }
    }

    void truncate() {
        run("truncate customers");
    }

    void addColumn() {
        run("alter table customers add column tier integer");
        hasTier = true;
    }

    /** Inserts a row, and gives a text by which its event is known. */
    String mark() {
        String mark = "mark-" + ++marks;
        run("insert into customers (id, name) values (%d, '%s')".formatted(KEYS + marks, mark));
        return mark;
    }

    private void insert(int id) {
        run("insert into customers values (%d, %s, %s) on conflict do nothing"
                .formatted(id, smallValues(), largeValues()));
    }

    private String smallValues() {
        return "%s, %d / 100.0, %s, date '1960-01-01' + %d, timestamptz '2024-01-01Z' + interval '1 microsecond' * %d, %b"
                .formatted(
                        random.nextInt(5) == 0 ? null : "E'Zoë \"%d\"\\n'".formatted(random.nextInt(1000)),
                        random.nextInt(2_000_000) - 1_000_000,
                        BigDecimal.valueOf(random.nextLong(), random.nextInt(25))
                                .toPlainString(),
                        random.nextInt(20_000),
                        random.nextLong(1L << 40),
                        random.nextBoolean());
    }

    private String largeValues() {
        return "%s, convert_to(%s, 'UTF8'), jsonb_build_object('text', %s)".formatted(large(), large(), large());
    }

    /** Long enough for PostgreSQL to keep it apart from its row, and to leave it out of an update that does not touch it. */
    private String large() {
        return "repeat('%08x', 400)".formatted(random.nextInt());
    }

    private void run(String statement) {
        jdbc.sql(statement).update();
    }
}
