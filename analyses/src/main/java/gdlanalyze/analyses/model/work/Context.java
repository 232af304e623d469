package gdlanalyze.analyses.model.work;

import java.util.function.Consumer;

/** What every analysis of one game runs with. {@code progress} is told, in a few words, when a long stage begins. */
public record Context(long seed, Workers workers, Consumer<String> progress) {}
