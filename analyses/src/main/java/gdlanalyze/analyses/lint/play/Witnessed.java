package gdlanalyze.analyses.lint.play;

import gdlanalyze.analyses.lint.Behaviour;
import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.reach.Judge;
import gdlanalyze.analyses.reach.Target;
import gdlanalyze.datalog.gdl.RuleSheet;
import java.util.function.Consumer;

/** A fault that verification finds a play for. A subclass says where it stands, and in which words. */
abstract class Witnessed implements PlayRule {
    private final Target target;

    Witnessed(Target target) {
        this.target = target;
    }

    @Override
    public final void check(Facts facts, Behaviour behaviour, Consumer<Finding> report) {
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
