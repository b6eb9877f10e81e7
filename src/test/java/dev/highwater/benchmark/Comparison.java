package dev.highwater.benchmark;

/** In each round the baseline runs before the work. */
record Comparison(Scenario scenario, Side work, Side baseline) {}
