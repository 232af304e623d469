package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The game can end with several goals for a player. */
public final class GoalAmbiguous extends Witnessed {

    public static final Check RULE = new Check("goal-ambiguous", Check.Group.BROKEN_PLAY);
    private static final int LISTED = 4;

    public GoalAmbiguous() {
        super(Target.GOAL_AMBIGUOUS, RULE);
    }

    @Override
    Finding describe(WitnessValidator.Witness witness, Places places, RuleSheet sheet) {
        Struct role = places.role(witness);
        List<Struct> values = witness.evidence().terms();
        List<Span> rules = values.stream()
                .limit(LISTED)
                .map(value -> places.ruleDeriving(Keywords.atom(Keywords.GOAL, role, value), witness))
                .toList();
        String message = "the game can end with " + values.size() + " goals for " + sheet.spell(role) + " "
                + Places.when(witness) + ": "
                + IntStream.range(0, rules.size())
                        .mapToObj(i -> sheet.spell(values.get(i)) + " by the rule on line "
                                + rules.get(i).line())
                        .collect(Collectors.joining(", and "));
        Finding finding = Finding.of(RULE.error(rules.get(0), message));
        for (int i = 1; i < rules.size(); i++) {
            finding = finding.also(rules.get(i), "this rule gives " + sheet.spell(values.get(i)));
        }
        return finding;
    }
}
