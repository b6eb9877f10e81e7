import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import org.apache.spark.sql.SparkSession;

/**
 * Runs each line of its input as Spark SQL, and ends with that input. It answers each with a line of JSON: an array of
 * the result's first column, or a string that says what failed. System properties give Spark's settings for a table format.
 */
public final class RunSql {

    public static void main(String[] arguments) throws IOException {
        PrintStream answers = new PrintStream(System.out, true, UTF_8);
        System.setOut(System.err);
        SparkSession spark = start();
        BufferedReader statements = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        ObjectMapper json = new ObjectMapper();
        for (String statement = statements.readLine(); statement != null; statement = statements.readLine()) {
            answers.println(json.writeValueAsString(run(spark, statement)));
        }
        spark.stop();
    }

    private static Object run(SparkSession spark, String statement) {
        try {
            return spark.sql(statement).collectAsList().stream()
                    .map(row -> String.valueOf(row.get(0)))
                    .toList();
        } catch (Exception e) {
            e.printStackTrace();
            return e.toString();
        }
    }

    /** Set up for tables of a few rows, for which generating code takes longer than running it. */
    private static SparkSession start() {
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.local.dir", "scratch")
                .config("spark.sql.shuffle.partitions", 1)
                .config("spark.sql.codegen.wholeStage", false)
                .config("spark.sql.sources.parallelPartitionDiscovery.parallelism", 1)
                .getOrCreate();
        spark.sparkContext().setLogLevel("WARN");
        return spark;
    }
}
