package gdlanalyze.analyses.lint;

import java.util.function.Consumer;

/** One kind of mistake that the text of the rules shows. It is looked for in invalid games too. */
public interface TextRule extends LintRule {
    void check(LintContext context, Consumer<Finding> report);
}
