package gdlanalyze.analyses.lint.dead;

import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.inquiry.Answer;
import gdlanalyze.analyses.inquiry.Inquiry;
import gdlanalyze.analyses.inquiry.Question;
import gdlanalyze.analyses.lint.Behaviour;
import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.machine.Scores;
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
    private static final long WORK = 200_000_000;

    @Override
    public Check rule() {
        return Check.UNREACHABLE_GOAL;
    }

    @Override
    public void check(Facts facts, Behaviour behaviour, Consumer<Finding> report) {
        Inquiry inquiry = behaviour.inquiry().orElse(null);
        if (inquiry == null) {
            behaviour.leaveUnfinished(this);
            return;
        }
        Map<Struct, SourceRule> named = new LinkedHashMap<>();
        for (SourceRule rule : facts.rulesOf(Keywords.GOAL)) {
            // A missing 100 is reported as a game that cannot be won.
            if (!rule.generated()
                    && rule.head().arg(1).isGround()
                    && !rule.head().arg(1).equals(Scores.WIN)
                    && !facts.causes().explains(rule)
                    && !facts.givers(Keywords.atom(Keywords.ROLE, rule.head().arg(0)))
                            .isEmpty()) {
                named.putIfAbsent(rule.head(), rule);
            }
        }
        Circuit circuit = inquiry.circuit();
        List<SourceRule> rules = List.copyOf(named.values());
        List<Answer> answers = inquiry.decide(
                rules.stream()
                        .map(rule -> Question.ofState(circuit.gates()
                                .and(
                                        circuit.terminal(),
                                        circuit.gates()
                                                .or(IntStream.range(0, circuit.goals().length)
                                                        .filter(goal -> gives(
                                                                rule,
                                                                circuit.game()
                                                                        .goals()
                                                                        .get(goal),
                                                                behaviour.game()))
                                                        .map(goal -> circuit.goals()[goal])
                                                        .toArray()))))
                        .toList(),
                behaviour.budget(0.5, WORK));
        if (answers.stream().anyMatch(Answer::isOpen)) {
            behaviour.leaveUnfinished(this);
        }
        IntStream.range(0, rules.size())
                .filter(i -> answers.get(i).isNever())
                .mapToObj(rules::get)
                .forEach(rule -> report.accept(Finding.of(Check.UNREACHABLE_GOAL.note(
                        rule.headSpan(),
                        "no play ends with goal "
                                + facts.sheet().spell(rule.head().arg(1)) + " for "
                                + (rule.head().arg(0).isGround()
                                        ? facts.sheet().spell(rule.head().arg(0))
                                        : "any role")))));
    }

    private static boolean gives(SourceRule rule, GroundGame.Goal goal, Game game) {
        return Unifier.mayOverlap(
                rule.head(), Keywords.atom(Keywords.GOAL, game.roles().get(goal.role()), goal.value()));
    }
}
