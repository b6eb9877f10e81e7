package dev.highwater.store.sql;

import java.util.stream.Stream;

/** What a staged change does to its key if it wins. It is staged as one letter, and a statement names it as <code>{UPSERT}</code>. */
public enum Op {
    UPSERT('U'),
    DELETE('D'),
    /** An upsert that the table's filter does not let in. It is remembered like a delete. */
    FILTERED('F'),
    /** No file speaks of the key, or gives the row, any more: it leaves the table and is not remembered. */
    FORGET('X'),
    /** Has no key, and is staged for a history alone. It is gone before anything is compared. */
    TRUNCATE('T');

    private final char code;

    Op(char code) {
        this.code = code;
    }

    static Op named(String hole) {
        return Stream.of(values())
                .filter(op -> op.name().equals(hole))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("nothing fills {" + hole + "}"));
    }

    String literal() {
        return "'" + code + "'";
    }

    public byte code() {
        return (byte) code;
    }
}
