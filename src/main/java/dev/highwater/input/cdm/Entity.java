package dev.highwater.input.cdm;

import java.util.List;
import java.util.Optional;

/** An entity as a manifest or a model.json declares it. Its parts are worked out on demand, and may be {@link Unresolved}. */
interface Entity {

    /**
     * What its records hold.
     *
     * @param key the names of the attributes that identify a record, if they are declared
     * @param doubt what speaks against that key
     */
    record Shape(List<Attribute> attributes, List<String> key, Optional<String> doubt) {}

    String name();

    /** The path of the document that declares it. */
    String document();

    List<Partition> partitions();

    Shape shape();

    /** Why no table may be made of the files, whatever they hold. */
    Optional<String> obstacle();
}
