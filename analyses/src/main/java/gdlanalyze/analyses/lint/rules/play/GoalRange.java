package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Struct;

/** The game can end with a goal that is not an integer from 0 to 100. */
public final class GoalRange extends Witnessed {

    public static final Check RULE = new Check("goal-range", Check.Group.BROKEN_PLAY);

    public GoalRange() {
        super(Target.GOAL_RANGE, RULE);
    }

    @Override
    Finding describe(WitnessValidator.Witness witness, Places places, RuleSheet sheet) {
        Struct role = places.role(witness);
        Struct value = witness.evidence().terms().stream()
                .filter(goal -> !Scores.isValid(goal))
                .findFirst()
                .orElseThrow();
        return Finding.of(RULE.error(
                places.ruleDeriving(Keywords.atom(Keywords.GOAL, role, value), witness),
                "the game can end with goal " + sheet.spell(value) + " for " + sheet.spell(role) + " "
                        + Places.when(witness) + ", but a goal must be an integer from 0 to 100"));
    }
}
