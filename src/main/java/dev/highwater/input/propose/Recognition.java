package dev.highwater.input.propose;

import dev.highwater.model.Producer;

/** Names what wrote the files of a proposed table or of a draft. It stands apart, since a definition has no such field. */
public record Recognition(String table, Producer producer) {}
