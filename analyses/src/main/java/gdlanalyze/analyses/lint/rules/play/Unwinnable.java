package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.Outcome;
import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.VerdictRule;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** No play gives a player 100. Many games never pay that, so this is a warning, and says the best there is. */
public final class Unwinnable implements VerdictRule {

    public static final Check RULE = new Check("unwinnable", Check.Group.BROKEN_PLAY);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        List<Struct> roles = played.game().roles();
        for (int role = 0; role < roles.size(); role++) {
            Struct win = Keywords.atom(Keywords.GOAL, roles.get(role), Scores.WIN);
            // The domains need no grounding, and hold all that the rules could derive.
            if (played.verification().outcomes().get(Target.win(role)) instanceof Outcome.Excluded
                    || (played.game().isPlayer(role)
                            && played.inquiry().isEmpty()
                            && context.domains()
                                    .filter(domains -> !domains.atoms().admits(win))
                                    .isPresent())) {
                int player = role;
                Places places = new Places(played);
                String best = played.inquiry()
                        .map(inquiry -> best(inquiry, player, played.budget(Share.BEST_GOAL)))
                        .orElse("");
                report.accept(Finding.of(RULE.warning(
                        context.givers(win).isEmpty()
                                ? places.firstRule(Keywords.GOAL, roles.get(role))
                                : places.firstRule(win),
                        "no play ends with goal 100 for " + context.sheet().spell(roles.get(role)) + best)));
            }
        }
    }

    private static String best(Inquiry inquiry, int role, Budget budget) {
        Circuit circuit = inquiry.circuit();
        IntUnaryOperator score =
                goal -> Scores.number(circuit.game().goals().get(goal).value()).orElse(-1);
        int[] goals = Arrays.stream(circuit.goalsOf(role))
                .filter(goal -> score.applyAsInt(goal) >= 0 && score.applyAsInt(goal) < Scores.BEST)
                .toArray();
        List<Answer> answers = inquiry.decide(
                Arrays.stream(goals)
                        .mapToObj(goal ->
                                Obligation.ofState(circuit.gates().and(circuit.terminal(), circuit.goals()[goal])))
                        .toList(),
                budget);
        OptionalInt seen = IntStream.range(0, goals.length)
                .filter(i -> answers.get(i).occurs())
                .map(i -> score.applyAsInt(goals[i]))
                .max();
        OptionalInt possible = IntStream.range(0, goals.length)
                .filter(i -> !answers.get(i).isNever())
                .map(i -> score.applyAsInt(goals[i]))
                .max();
        if (possible.isEmpty()) {
            return "";
        }
        return seen.equals(possible)
                ? "; the best score is " + seen.getAsInt()
                : "; the best score is " + (seen.isPresent() ? "at least " + seen.getAsInt() + " and " : "")
                        + "at most " + possible.getAsInt();
    }
}
