package dev.highwater.benchmark;

/** First loads of a file set without a key into day partitions. */
final class Layouts {

    private static final int DAYS = 100;
    private static final String UNLESS_VOID = "[{\"column\": \"status\", \"op\": \"ne\", \"value\": \"void\"}]";

    private Layouts() {}

    static void run(Bench bench) throws Exception {
        if (!bench.wants(Scenario.PARTITIONED, Scenario.PARTITIONED_FILTER, Scenario.PARTITIONED_CLUSTER)) {
            return;
        }
        Lake lake = bench.lakes().days(DAYS);
        PlainTable reference = new PlainTable(bench.postgres());
        reference.loadDays(lake, DAYS);
        Postgres.Fingerprint all = reference.fingerprint();
        Postgres.Fingerprint some = bench.postgres().fingerprint(reference.name() + " where status <> 'void'");
        reference.drop();

        Side copy = new Side(round -> {
            PlainTable plain = new PlainTable(bench.postgres());
            double seconds = bench.time(() -> plain.loadDays(lake, DAYS));
            plain.drop();
            return seconds;
        });
        bench.compare(
                new Comparison(Scenario.PARTITIONED, load(bench, lake, "", all), copy),
                new Comparison(
                        Scenario.PARTITIONED_FILTER, load(bench, lake, ", \"filter\": " + UNLESS_VOID, some), copy),
                new Comparison(
                        Scenario.PARTITIONED_CLUSTER, load(bench, lake, ", \"clusterBy\": [\"customer\"]", all), copy));
    }

    private static Side load(Bench bench, Lake lake, String moreFields, Postgres.Fingerprint expected) {
        return new Side(round -> {
            ManagedTable table = ManagedTable.daily(bench, lake, moreFields);
            double seconds = bench.time(table::refresh);
            bench.postgres().requireRows(table.name(), expected);
            table.drop();
            return seconds;
        });
    }
}
