package dev.highwater.model;

import java.util.List;
import java.util.Optional;

/** Where a column's values come from. */
public sealed interface ColumnSource {

    /** The name of the field that files hold it in, if they do. */
    Optional<String> field();

    /** The variable of a file's path that gives it, if one does. It then has one value for the whole file. */
    Optional<String> pathVariable();

    /** The text that computes it, if one does. */
    default Optional<String> expression() {
        return Optional.empty();
    }

    /** The columns that it is computed from, each once. */
    default List<String> inputs() {
        return List.of();
    }

    /** Its text has been parsed and written out again, so that it differs only where the meaning may. */
    record Expression(String text, List<String> inputs) implements ColumnSource {
        @Override
        public Optional<String> expression() {
            return Optional.of(text);
        }

        @Override
        public Optional<String> field() {
            return Optional.empty();
        }

        @Override
        public Optional<String> pathVariable() {
            return Optional.empty();
        }
    }

    record Field(String name) implements ColumnSource {
        @Override
        public Optional<String> field() {
            return Optional.of(name);
        }

        @Override
        public Optional<String> pathVariable() {
            return Optional.empty();
        }
    }

    record PathVariable(String name) implements ColumnSource {
        @Override
        public Optional<String> field() {
            return Optional.empty();
        }

        @Override
        public Optional<String> pathVariable() {
            return Optional.of(name);
        }
    }
}
