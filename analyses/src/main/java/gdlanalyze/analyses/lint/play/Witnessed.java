package gdlanalyze.analyses.lint.play;

import gdlanalyze.analyses.lint.Behaviour;
import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.reach.Judge;
import gdlanalyze.analyses.reach.Target;
import gdlanalyze.analyses.verify.Property;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.RuleSheet;
import java.util.function.Consumer;

/** A fault that verification finds a play for. A subclass says where it stands, and in which words. */
abstract class Witnessed implements PlayRule {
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
    public final void check(Facts facts, Behaviour behaviour, Consumer<Finding> report) {
        // Once another fault has decided the property, only the rule can say that this one is still open.
        if (!behaviour.verification().outcomes().containsKey(target)
                && Property.of(target).violations().stream()
                        .anyMatch(other -> behaviour.witness(other).isPresent())) {
            behaviour.leaveUnfinished(this);
        }
        behaviour
                .witness(target)
                .ifPresent(witness -> report.accept(
                        describe(witness, new Places(behaviour), facts.sheet()).shownBy(witness)));
    }

    abstract Finding describe(Judge.Witness witness, Places places, RuleSheet sheet);

    static String more(Judge.Witness witness) {
        int others = witness.evidence().terms().size() - 1;
        return others == 0 ? "" : ", nor " + others + " more in that state";
    }
}
