package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Struct;

/** A role has no legal move, and the game is not over. */
public final class Deadlock extends Witnessed {

    public static final Check RULE = new Check("deadlock", Check.Group.BROKEN_PLAY);

    public Deadlock() {
        super(Target.DEADLOCK, RULE);
    }

    @Override
    Finding describe(WitnessValidator.Witness witness, Places places, RuleSheet sheet) {
        Struct role = places.role(witness);
        return Finding.of(RULE.error(
                places.firstRule(Keywords.LEGAL, role),
                sheet.spell(role) + " has no legal move " + Places.when(witness) + ", and the game is not over"));
    }
}
