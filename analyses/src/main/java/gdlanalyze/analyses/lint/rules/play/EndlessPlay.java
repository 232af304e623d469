package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;

/** A state can come back. */
public final class EndlessPlay extends Witnessed {

    public static final Check RULE = new Check("endless-play", Check.Group.BROKEN_PLAY);

    public EndlessPlay() {
        super(Target.LOOP, RULE);
    }

    @Override
    Finding describe(WitnessValidator.Witness witness, Places places, RuleSheet sheet) {
        int start = witness.play().loopStart().orElseThrow();
        String earlier = start == 0 ? "the initial state" : "the state after " + Places.moves(start);
        return Finding.of(RULE.error(
                places.firstRule(Keywords.atom(Keywords.TERMINAL)),
                "play can go on for ever: " + earlier + " comes back " + Places.when(witness)
                        + ", and no 'terminal' rule stops that"));
    }
}
