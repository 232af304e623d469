package gdlanalyze.analyses.lint;

import java.util.function.Consumer;

/** One kind of mistake that only the grounding, or play, of a valid game shows. */
public interface PlayRule {
    void check(Facts facts, Behaviour behaviour, Consumer<Finding> report);
}
