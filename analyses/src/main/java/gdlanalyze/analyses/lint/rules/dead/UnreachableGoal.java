package gdlanalyze.analyses.lint.rules.dead;

import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A rule names a goal value that no terminal state gives. It may be meant for the states before the end, so this is a note. */
public final class UnreachableGoal implements PlayRule {

    public static final Check RULE = new Check("unreachable-goal", Check.Group.DEAD_CODE);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        Inquiry inquiry = played.inquiry().orElse(null);
        if (inquiry == null) {
            played.leaveUnfinished(this);
            return;
        }
        Map<Struct, SourceRule> named = new LinkedHashMap<>();
        for (SourceRule rule : context.rulesOf(Keywords.GOAL)) {
            // A missing 100 is reported as a game that cannot be won.
            if (!rule.generated()
                    && rule.head().arg(1).isGround()
                    && !rule.head().arg(1).equals(Scores.WIN)
                    && !context.followUps().explains(rule)
                    && !context.givers(Keywords.atom(Keywords.ROLE, rule.head().arg(0)))
                            .isEmpty()) {
                named.putIfAbsent(rule.head(), rule);
            }
        }
        Circuit circuit = inquiry.circuit();
        List<SourceRule> rules = List.copyOf(named.values());
        List<Answer> answers = inquiry.decide(
                rules.stream()
                        .map(rule -> Obligation.ofState(circuit.gates()
                                .and(
                                        circuit.terminal(),
                                        circuit.gates()
                                                .or(IntStream.range(0, circuit.goals().length)
                                                        .filter(goal -> gives(
                                                                rule,
                                                                circuit.game()
                                                                        .goals()
                                                                        .get(goal),
                                                                played.game()))
                                                        .map(goal -> circuit.goals()[goal])
                                                        .toArray()))))
                        .toList(),
                played.budget(Share.DEAD_GOALS));
        if (answers.stream().anyMatch(Answer::isOpen)) {
            played.leaveUnfinished(this);
        }
        IntStream.range(0, rules.size())
                .filter(i -> answers.get(i).isNever())
                .mapToObj(rules::get)
                .forEach(rule -> report.accept(Finding.of(RULE.note(
                        rule.headSpan(),
                        "no play ends with goal "
                                + context.sheet().spell(rule.head().arg(1)) + " for "
                                + (rule.head().arg(0).isGround()
                                        ? context.sheet().spell(rule.head().arg(0))
                                        : "any role")))));
    }

    private static boolean gives(SourceRule rule, GroundGame.Goal goal, Game game) {
        return Unifier.mayOverlap(
                rule.head(), Keywords.atom(Keywords.GOAL, game.roles().get(goal.role()), goal.value()));
    }
}
