package dev.highwater.format.expression;

import dev.highwater.format.value.BadValue;

/** Why an expression has no value. None quotes the row's values, since the column may be one that is hashed. */
final class Failures {

    private Failures() {}

    static BadValue divisionByZero() {
        return new BadValue("divides by zero");
    }

    static BadValue outOfRange(Object type) {
        return new BadValue("gives a value that is out of the range of " + type);
    }

    static BadValue notSpelledAs(SqlType<?> type, String example) {
        return new BadValue("takes a text for a %s that is not spelled like %s".formatted(type, example));
    }

    static BadValue wrongArgument(String function, String what) {
        return new BadValue("gives %s %s".formatted(function, what));
    }
}
