package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Struct;

/** The game can end with no goal for a player. */
public final class GoalMissing extends Witnessed {

    public static final Check RULE = new Check("goal-missing", Check.Group.BROKEN_PLAY);

    public GoalMissing() {
        super(Target.GOAL_MISSING, RULE);
    }

    @Override
    Finding describe(WitnessValidator.Witness witness, Places places, RuleSheet sheet) {
        Struct role = places.role(witness);
        return Finding.of(RULE.error(
                places.firstRule(Keywords.GOAL, role),
                "the game can end with no goal for " + sheet.spell(role) + ", " + Places.when(witness)));
    }
}
