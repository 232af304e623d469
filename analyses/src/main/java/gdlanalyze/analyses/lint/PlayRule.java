package gdlanalyze.analyses.lint;

import java.util.function.Consumer;

/** One kind of mistake that only the grounding, or play, of a valid game shows. */
public interface PlayRule extends LintRule {
    /** Where it can neither show nor rule out a mistake, it tells {@link PlayContext#leaveUnfinished}. */
    void check(LintContext context, PlayContext played, Consumer<Finding> report);
}
