package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor;
import dev.highwater.testing.Api;
import dev.highwater.testing.Waiting;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.web.util.HtmlUtils;
import tools.jackson.databind.JsonNode;

/** A browser's tab over plain HTTP: it follows redirects, and sends every input of the page's form as it stands. */
final class Tab {

    private static final Pattern CONTROL = Pattern.compile("(?s)<input\\b[^>]*>|<select\\b.*?</select>");
    private static final Pattern OPTION = Pattern.compile("<option\\b[^>]*>");

    private final Visitor visitor;
    private final Map<String, String> inputs = new LinkedHashMap<>();
    private String address;
    private Visitor.Page page;

    Tab(Visitor visitor, String path) {
        this.visitor = visitor;
        open(path);
    }

    Tab open(String path) {
        address = path.replaceFirst("#.*", "");
        Visitor.Page answer = visitor.get(address);
        return answer.status() == 302 ? open(answer.redirect()) : show(answer);
    }

    Tab reload() {
        return open(address);
    }

    /** Names and values in turn. The page then brings itself up to date, as it does in a browser. */
    Tab type(String... fields) {
        Map<String, String> typed = new HashMap<>();
        for (int i = 0; i < fields.length; i += 2) {
            assertThat(inputs).as(text()).containsKey(fields[i]);
            typed.put(fields[i], fields[i + 1]);
            inputs.put(fields[i], fields[i + 1]);
            show(post(action()));
            inputs.putAll(typed);
        }
        return this;
    }

    Tab press(String button) {
        return open(post(action(), "go", button).redirect());
    }

    Tab next() {
        return press("next");
    }

    /** Presses a button of a form with these further fields, and gives the answer whatever it is. */
    Visitor.Page send(String... more) {
        return post(action(), more);
    }

    /** Goes to the form's JSON, and sends this in its place. */
    Visitor.Page sendJson(Object json) {
        String view = post(action(), "go", "json").redirect();
        String state =
                attribute(visitor.get(view).expect(200).html().replaceFirst("(?s).*name=\"state\"", ""), "value");
        return visitor.post(view, "state", state, "json", json.toString());
    }

    /** The definition that the form stands for, as its JSON view has it. */
    JsonNode json() {
        String view =
                visitor.get(post(action(), "go", "json").redirect()).expect(200).html();
        return Api.json(HtmlUtils.htmlUnescape(view.replaceFirst("(?s).*<textarea[^>]*>(.*)</textarea>.*", "$1")));
    }

    Visitor.Page preview() {
        return preview(200);
    }

    Visitor.Page preview(int status) {
        return post(attribute(html().substring(html().indexOf("<aside")), "hx-post"))
                .expect(status);
    }

    /** Waits for the refresh that the page follows. */
    Tab awaitEnd() {
        return Waiting.until(this::reload, tab -> !tab.html().contains("id=\"running\""));
    }

    /** Sends the form with further fields. */
    Visitor.Page post(String path, String... more) {
        return visitor.post(
                path,
                Stream.concat(
                                inputs.entrySet().stream()
                                        .flatMap(input -> Stream.of(input.getKey(), input.getValue())),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    String value(String name) {
        return inputs.get(name);
    }

    /** The name of the first input that begins so. */
    String inputLike(String start) {
        return inputs.keySet().stream()
                .filter(name -> name.startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    /** Another tab at the same address. */
    Tab duplicate() {
        return new Tab(visitor, address);
    }

    /** What is said right below an input. */
    String noteAt(String name) {
        String from = html().substring(html().indexOf("id=\"" + name + "-note"));
        return new Visitor.Page(200, null, from.substring(from.indexOf('>') + 1, from.indexOf("</small>"))).text();
    }

    String address() {
        return address;
    }

    String text() {
        return page.text();
    }

    String html() {
        return page.html();
    }

    private String action() {
        return attribute(html().substring(html().indexOf("<form class=\"setup\"")), "action");
    }

    private Tab show(Visitor.Page answer) {
        page = answer.expect(200);
        inputs.clear();
        CONTROL.matcher(html()).results().map(MatchResult::group).forEach(this::read);
        inputs.remove("_csrf");
        return this;
    }

    private void read(String control) {
        String name = attribute(control, "name");
        if (control.startsWith("<select")) {
            List<String> options =
                    OPTION.matcher(control).results().map(MatchResult::group).toList();
            inputs.put(
                    name,
                    attribute(
                            options.stream()
                                    .filter(option -> option.contains(" selected="))
                                    .findFirst()
                                    .orElse(options.get(0)),
                            "value"));
        } else if (!attribute(control, "type").matches("checkbox|radio") || control.contains(" checked=")) {
            inputs.put(name, attribute(control, "value").replaceAll("[\\r\\n]", ""));
        }
    }

    private static String attribute(String tag, String name) {
        Matcher found = Pattern.compile("\\s" + name + "=\"([^\"]*)\"").matcher(tag);
        return found.find() ? HtmlUtils.htmlUnescape(found.group(1)) : "";
    }
}
