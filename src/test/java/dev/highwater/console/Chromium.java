package dev.highwater.console;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.Platform;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/**
 * The one browser of a test JVM. It and its driver are on PATH, or named by the system properties
 * {@code highwater.test.chromium} and {@code highwater.test.chromedriver}, so Selenium downloads nothing.
 */
final class Chromium {

    /** Selenium warns that it has no bindings for this version's DevTools, which these tests do not use. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private static ChromeDriver shared;

    private Chromium() {}

    static synchronized ChromeDriver shared() {
        if (shared == null) {
            SELENIUM.setLevel(Level.SEVERE);
            shared = new ChromeDriver(
                    new ChromeDriverService.Builder()
                            .usingDriverExecutable(program("chromedriver"))
                            // The language says in which order a date is typed.
                            .withEnvironment(Map.of("LANGUAGE", "en_US"))
                            .build(),
                    options());
            Runtime.getRuntime().addShutdownHook(new Thread(shared::quit));
        }
        return shared;
    }

    private static ChromeOptions options() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--hide-scrollbars");
        // Chromium will not start its sandbox as root.
        if (Platform.getCurrent().is(Platform.LINUX) && new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of("browser", "SEVERE"));
        return options;
    }

    private static File program(String name) {
        String setting = "highwater.test." + name;
        return Stream.concat(
                        Stream.ofNullable(System.getProperty(setting)).map(File::new),
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "%s is not on PATH. Run .ci/packages, or name it with -D%s=<file>".formatted(name, setting)));
    }
}
