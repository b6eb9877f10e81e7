package dev.highwater.console.setup;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.springframework.util.MultiValueMap;

/**
 * A list of objects in a definition, each with a row of inputs. Typing into the blank row at the end adds one.
 *
 * @param list the field that holds them
 * @param open makes the row of an element, with its index
 * @param shown every row that has been shown, by its index; the last is blank
 */
record Rows<R extends Rows.Row<R>>(String list, BiFunction<DefinitionJson, Integer, R> open, List<R> shown) {

    private static final Pattern OF_ELEMENT = Pattern.compile("([\\w.]+)\\[(\\d+)]\\.(.*)");

    interface Row<R> {
        Form<?> form();

        String input(String field);

        boolean isBlank();

        R with(MultiValueMap<String, String> posted);

        default DefinitionJson definition() {
            return form().edited();
        }
    }

    /** @param count is raised to one more than the definition has */
    static <R extends Row<R>> Rows<R> of(
            DefinitionJson base, String list, BiFunction<DefinitionJson, Integer, R> open, int count) {
        return new Rows<>(
                list,
                open,
                IntStream.range(0, Math.max(count, base.get(list).size() + 1))
                        .mapToObj(i -> open.apply(base.element(list, i), i))
                        .toList());
    }

    Rows<R> with(MultiValueMap<String, String> posted) {
        List<R> rows = new ArrayList<>(shown);
        rows.replaceAll(row -> row.with(posted));
        while (!rows.get(rows.size() - 1).isBlank()) {
            rows.add(open.apply(DefinitionJson.empty(), rows.size()).with(posted));
        }
        return new Rows<>(list, open, List.copyOf(rows));
    }

    /** With no more than one blank row at their end. */
    public List<R> rows() {
        int count = shown.size();
        while (count > 1 && shown.get(count - 2).isBlank()) {
            count--;
        }
        return shown.subList(0, count);
    }

    List<R> filled() {
        return shown.stream().filter(row -> !row.isBlank()).toList();
    }

    /** Empty for an input that is none of theirs. */
    Optional<String> value(String input) {
        return element(input)
                .map(row -> shown.get(Integer.parseInt(row.group(2))).form().text(row.group(3)));
    }

    /** The definition does not count the blank rows. */
    String inputOf(String field) {
        return element(field)
                .map(row -> filled().get(Integer.parseInt(row.group(2))).input(row.group(3)))
                .orElse(field);
    }

    void addTyped(Map<String, String> typed) {
        shown.forEach(row -> row.form().addTyped(row.input(""), typed));
    }

    void writeTo(DefinitionJson target) {
        if (!filled().isEmpty()) {
            target.set(
                    list,
                    target.json()
                            .arrayNode()
                            .addAll(filled().stream()
                                    .map(row -> row.definition().json())
                                    .toList()));
        } else if (!target.get(list).isEmpty()) {
            target.remove(list);
        }
    }

    private Optional<Matcher> element(String name) {
        return Optional.of(OF_ELEMENT.matcher(name))
                .filter(row -> row.matches() && row.group(1).equals(list));
    }
}
