package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.VerdictRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.RuleSheet;
import java.util.function.Consumer;

/** A fault that verification finds a play for. A subclass says where it stands, and in which words. */
abstract class Witnessed implements VerdictRule {
    private final Target target;

    private final Check rule;

    Witnessed(Target target, Check rule) {
        this.target = target;
        this.rule = rule;
    }

    @Override
    public final Check rule() {
        return rule;
    }

    @Override
    public final void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        // Once another fault has decided the property, only the rule can say that this one is still open.
        if (!played.verification().outcomes().containsKey(target)
                && Property.of(target).violations().stream()
                        .anyMatch(other -> played.witness(other).isPresent())) {
            played.leaveUnfinished(this);
        }
        played.witness(target)
                .ifPresent(witness -> report.accept(
                        describe(witness, new Places(played), context.sheet()).shownBy(witness)));
    }

    abstract Finding describe(WitnessValidator.Witness witness, Places places, RuleSheet sheet);

    static String more(WitnessValidator.Witness witness) {
        int others = witness.evidence().terms().size() - 1;
        return others == 0 ? "" : ", nor " + others + " more in that state";
    }
}
