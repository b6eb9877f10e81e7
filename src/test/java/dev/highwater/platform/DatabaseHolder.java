package dev.highwater.platform;

/** A process that runs the embedded database until its input ends, for tests to kill. */
final class DatabaseHolder {

    static final String READY = "ready at ";

    private DatabaseHolder() {}

    public static void main(String[] arguments) throws Exception {
        try (Database database = EmbeddedDatabase.start(new Home(arguments[0]))) {
            System.out.println(READY + database.url());
            System.in.readAllBytes();
        }
    }
}
