package dev.highwater.benchmark;

/** What two computed columns, a hashed one and three checks add to a first load. */
final class ShapedLoads {

    private static final String GROSS = "round(amount * 1.19, 2)";
    private static final String MONTH = "cast(date_trunc('month', ordered) as date)";
    private static final String UNTOUCHED = Sale.NAMES.replace("name,", "");

    private static final String COLUMNS = Sale.JSON_COLUMNS
            .replace("\"name\": \"name\",", "\"name\": \"name\", \"transforms\": [\"hash\"],")
            .replace("}]", """
                    }, {"name": "gross", "type": "decimal", "expression": "%s"},
                    {"name": "month", "type": "date", "expression": "%s"}]""".formatted(GROSS, MONTH));

    private static final String CHECKS = """
            [{"name": "priced", "column": "amount", "op": "ge", "value": 0},
             {"name": "known", "column": "status", "op": "in", "value": ["new", "open", "paid", "sent", "void"]},
             {"name": "named", "column": "name", %s}]""";

    private ShapedLoads() {}

    static void run(Bench bench) throws Exception {
        if (!bench.wants(Scenario.SHAPED, Scenario.SHAPED_PATTERN)) {
            return;
        }
        PlainTable plain = new PlainTable(bench.postgres());
        plain.load(bench.lakes().usual());
        Postgres.Fingerprint expected =
                bench.postgres().fingerprint(plain.name(), String.join(", ", UNTOUCHED, GROSS, MONTH, "true"));
        plain.drop();
        Side usual = new FirstLoads(bench).usualLoad();
        bench.compare(
                new Comparison(Scenario.SHAPED, load(bench, "\"op\": \"ne\", \"value\": \"unknown\"", expected), usual),
                new Comparison(
                        Scenario.SHAPED_PATTERN,
                        load(bench, "\"op\": \"matches\", \"value\": \"[^0-9@]+\"", expected),
                        usual));
    }

    private static Side load(Bench bench, String testOfName, Postgres.Fingerprint expected) {
        return new Side(round -> {
            ManagedTable table = ManagedTable.hourlyOf(
                    COLUMNS, CHECKS.formatted(testOfName), bench, bench.lakes().usual());
            double seconds = bench.time(table::refresh);
            bench.postgres().requireRows(table.name(), UNTOUCHED + ", gross, month, length(name) = 64", expected);
            table.drop();
            return seconds;
        });
    }
}
