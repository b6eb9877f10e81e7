import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/**
 * The job that one would write without Highwater, tuned as Spark's and the driver's manuals advise. It takes a folder of
 * the benchmark's CSV files, a table that exists, and the number of connections. It prints a line when the rows are in.
 */
public final class JdbcLoad {

    private static final String SCHEMA = """
            id long, customer long, reference string, name string, status string, amount decimal(12,2),
            weight double, express boolean, ordered date, modified timestamp""";

    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        spark.read()
                .schema(SCHEMA)
                .option("header", true)
                .option("multiLine", true)
                .option("escape", "\"")
                .csv(arguments[0])
                .write()
                .format("jdbc")
                .option("driver", "org.postgresql.Driver")
                .option("url", System.getenv("SPRING_DATASOURCE_URL"))
                .option("user", System.getenv("SPRING_DATASOURCE_USERNAME"))
                .option("password", System.getenv("SPRING_DATASOURCE_PASSWORD"))
                .option("dbtable", arguments[1])
                .option("numPartitions", arguments[2])
                .option("batchsize", 10_000)
                .option("reWriteBatchedInserts", true)
                .option("stringtype", "unspecified")
                .mode(SaveMode.Append)
                .save();
        System.out.println("loaded");
        spark.stop();
    }
}
