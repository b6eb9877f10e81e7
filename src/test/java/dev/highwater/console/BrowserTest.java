package dev.highwater.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * The console in Chromium. A test fails on any script error, missing asset or breach of the content security policy.
 * With {@code -Dhighwater.test.looks=true} each screenshot is also taken dark and narrow.
 */
@Tag("external")
public abstract class BrowserTest extends ServiceTest {

    private static final Path SCREENSHOTS = Path.of("target", "screenshots");
    private static final int WIDE = 1280;
    private static final int NARROW = 390;
    private static final int HEIGHT = 720;

    /** Chromium logs these as errors, and they are answers that a test may ask for. */
    private static final Pattern REFUSAL =
            Pattern.compile("\\d(/|/console/\\S*) - Failed to load resource.* status of 4");

    /** What htmx logs of a request that newer input has replaced. A request that fails also logs {@code sendError}. */
    private static final Pattern REPLACED = Pattern.compile("\"htmx:(sendAbort|afterRequest), ");

    protected ChromeDriver browser;

    @BeforeEach
    void startAfresh() {
        browser = Chromium.shared();
        browser.executeCdpCommand("Network.clearBrowserCookies", Map.of());
        view(WIDE, HEIGHT, "light");
    }

    @AfterEach
    void expectNoErrors() {
        browser.get("about:blank");
        assertThat(takeErrors()).isEmpty();
    }

    /** What the browser has complained of since this was last asked. */
    protected List<String> takeErrors() {
        return browser.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !REFUSAL.matcher(message).find())
                .filter(message -> !REPLACED.matcher(message).find())
                .toList();
    }

    protected void open(String path) {
        browser.get("http://127.0.0.1:" + api.port() + path);
    }

    /** Opens a page as the admin, by way of signing in. */
    protected void signIn(String path) {
        signIn(path, Api.TOKEN);
    }

    protected void signIn(String path, String token) {
        open(path);
        type("token", token);
        click("Sign in");
        await("Sign out");
    }

    /** Clicks the first visible button, link, label or summary with exactly this text, once there is one. */
    protected void click(String text) {
        clickInView(
                find(By.xpath("(//button | //a | //label | //summary)[normalize-space() = \"%s\"]".formatted(text))));
    }

    protected void type(String name, String text) {
        WebElement input = find(By.name(name));
        input.clear();
        input.sendKeys(text);
    }

    /** Opens a list with the mouse, and goes to the choice of this label with the keys. */
    protected void choose(String name, String label) {
        WebElement list = find(By.name(name));
        int place = Waiting.until(() -> choices(name).indexOf(label), found -> found >= 0);
        clickInView(list);
        Actions keys = new Actions(browser).sendKeys(Keys.HOME);
        for (int step = 0; step < place; step++) {
            keys.sendKeys(Keys.ARROW_DOWN);
        }
        keys.sendKeys(Keys.ENTER).perform();
    }

    /** The labels that a list offers. */
    protected List<String> choices(String name) {
        List<?> labels = (List<?>)
                browser.executeScript("return [...arguments[0].options].map(each => each.text)", find(By.name(name)));
        return labels.stream().map(String::valueOf).toList();
    }

    /** The label that a list shows. */
    protected String chosen(String name) {
        return (String) browser.executeScript("return arguments[0].selectedOptions[0].text", find(By.name(name)));
    }

    /** The first visible match, once there is one. */
    protected WebElement find(By selector) {
        return Waiting.until(() -> visible(selector), Objects::nonNull);
    }

    /** Waits until the page shows this text. */
    protected void await(String text) {
        Waiting.until(this::text, shown -> shown.contains(text));
    }

    /** What the page shows, on one line. */
    protected String text() {
        return ((String) browser.executeScript("return document.body?.innerText ?? ''")).replaceAll("\\s+", " ");
    }

    /** Saves the whole page under target/screenshots, and checks that it fits a narrow screen. */
    protected void screenshot(String name) {
        save(name, WIDE, "light");
        view(NARROW, HEIGHT, "light");
        assertThat(measure("scrollWidth"))
                .as("the width of %s on a narrow screen", name)
                .isEqualTo(NARROW);
        if (Boolean.getBoolean("highwater.test.looks")) {
            save(name + "-narrow", NARROW, "light");
            save(name + "-dark", WIDE, "dark");
        }
        view(WIDE, HEIGHT, "light");
    }

    /** The buttons that stick to the foot of the window would cover what is only just in view. */
    private void clickInView(WebElement element) {
        browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
        element.click();
    }

    private WebElement visible(By selector) {
        try {
            return browser.findElements(selector).stream()
                    .filter(WebElement::isDisplayed)
                    .findFirst()
                    .orElse(null);
        } catch (StaleElementReferenceException pageChanged) {
            return null;
        }
    }

    private void save(String name, int width, String scheme) {
        view(width, HEIGHT, scheme);
        view(width, measure("scrollHeight"), scheme);
        try {
            Files.write(
                    Files.createDirectories(SCREENSHOTS).resolve(name + ".png"),
                    browser.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int measure(String property) {
        return ((Number) browser.executeScript("return document.documentElement." + property)).intValue();
    }

    private void view(int width, int height, String scheme) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of(
                        "features",
                        List.of(
                                Map.of("name", "prefers-color-scheme", "value", scheme),
                                Map.of("name", "prefers-reduced-motion", "value", "reduce"))));
    }
}
