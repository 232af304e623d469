package gdlanalyze.analyses.lint;

import gdlanalyze.analyses.machine.RuleMachine;
import gdlanalyze.analyses.machine.Scores;
import gdlanalyze.analyses.reach.Judge;
import gdlanalyze.analyses.reach.Target;
import gdlanalyze.analyses.verify.Outcome;
import gdlanalyze.analyses.verify.Verification;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns what verification found into findings, each at the rules responsible. */
public final class BrokenPlay {
    private static final int LISTED = 4;

    private final RuleMachine machine;
    private final Game game;
    private final RuleSheet sheet;

    private BrokenPlay(RuleMachine machine) {
        this.machine = machine;
        this.game = machine.game();
        this.sheet = game.sheet();
    }

    /** If the machine's budget runs out, a finding stands at the first rule that could be responsible. */
    public static List<Finding> findings(RuleMachine machine, Verification verification) {
        BrokenPlay broken = new BrokenPlay(machine);
        List<Finding> findings = new ArrayList<>();
        verification.outcomes().forEach((target, outcome) -> {
            if (outcome instanceof Outcome.Reached reached) {
                broken.describe(target, reached.witness()).ifPresent(findings::add);
            } else if (target.kind() == Target.Kind.WIN) {
                findings.add(broken.unwinnable(broken.game.roles().get(target.role())));
            }
        });
        return findings;
    }

    private Optional<Finding> describe(Target target, Judge.Witness witness) {
        Struct role = game.roles().get(witness.evidence().role().orElse(0));
        return switch (target.kind()) {
            case DEADLOCK -> Optional.of(deadlock(witness, role));
            case LOOP -> Optional.of(loop(witness));
            case GOAL_MISSING -> {
                String message = "the game can end with no goal for " + sheet.spell(role) + ", " + when(witness);
                yield Optional.of(finding(Check.GOAL_MISSING.error(firstRule(Keywords.GOAL, role), message), witness));
            }
            case GOAL_AMBIGUOUS -> Optional.of(ambiguous(witness, role));
            case GOAL_RANGE -> Optional.of(outOfRange(witness, role));
            case UNDECLARED_FLUENT -> Optional.of(undeclaredFluent(witness));
            case UNDECLARED_MOVE -> Optional.of(undeclaredMove(witness, role));
            case WIN, NO_SINGLE_GOAL, GOAL_FALLS -> Optional.empty();
        };
    }

    private Finding deadlock(Judge.Witness witness, Struct role) {
        String message = sheet.spell(role) + " has no legal move " + when(witness) + ", and the game is not over";
        return finding(Check.DEADLOCK.error(firstRule(Keywords.LEGAL, role), message), witness);
    }

    private Finding loop(Judge.Witness witness) {
        int start = witness.play().loopStart().orElseThrow();
        String earlier = start == 0 ? "the initial state" : "the state after " + moves(start);
        String message = "play can go on for ever: " + earlier + " comes back " + when(witness)
                + ", and no 'terminal' rule stops that";
        return finding(Check.ENDLESS_PLAY.error(firstRule(Keywords.atom(Keywords.TERMINAL)), message), witness);
    }

    private Finding ambiguous(Judge.Witness witness, Struct role) {
        List<Struct> values = witness.evidence().terms();
        List<Finding.Related> rules = new ArrayList<>();
        for (Struct value : values.subList(0, Math.min(LISTED, values.size()))) {
            Span rule = ruleFor(Keywords.atom(Keywords.GOAL, role, value), () -> enterLast(witness));
            rules.add(new Finding.Related(rule, "this rule gives " + sheet.spell(value)));
        }
        String message = "the game can end with " + values.size() + " goals for " + sheet.spell(role) + " "
                + when(witness) + ": "
                + IntStream.range(0, rules.size())
                        .mapToObj(i -> sheet.spell(values.get(i)) + " by the rule on line "
                                + rules.get(i).span().line())
                        .collect(Collectors.joining(", and "));
        return new Finding(
                Check.GOAL_AMBIGUOUS.error(rules.get(0).span(), message),
                Optional.of(witness),
                rules.subList(1, rules.size()));
    }

    private Finding outOfRange(Judge.Witness witness, Struct role) {
        Struct value = witness.evidence().terms().stream()
                .filter(goal -> !Scores.isValid(goal))
                .findFirst()
                .orElseThrow();
        Span rule = ruleFor(Keywords.atom(Keywords.GOAL, role, value), () -> enterLast(witness));
        String message = "the game can end with goal " + sheet.spell(value) + " for " + sheet.spell(role) + " "
                + when(witness) + ", but a goal must be an integer from 0 to 100";
        return finding(Check.GOAL_RANGE.error(rule, message), witness);
    }

    private Finding undeclaredFluent(Judge.Witness witness) {
        Struct fluent = witness.evidence().terms().get(0);
        int last = witness.play().length() - 1;
        Span rule = last < 0
                ? ruleFor(Keywords.atom(Keywords.INIT, fluent), () -> {})
                : ruleFor(
                        Keywords.atom(Keywords.NEXT, fluent),
                        () -> machine.in(
                                machine.statesOf(witness.play()).get(last),
                                witness.play().moves().get(last)));
        String message =
                sheet.spell(fluent) + " is true " + when(witness) + ", but 'base' does not list it" + more(witness);
        return undeclared(Check.UNDECLARED_FLUENT.error(rule, message), witness, Keywords.atom(Keywords.BASE, fluent));
    }

    private Finding undeclaredMove(Judge.Witness witness, Struct role) {
        Struct move = witness.evidence().terms().get(0);
        Span rule = ruleFor(Keywords.atom(Keywords.LEGAL, role, move), () -> enterLast(witness));
        String message = sheet.spell(move) + " is legal for " + sheet.spell(role) + " " + when(witness)
                + ", but 'input' does not list it" + more(witness);
        return undeclared(
                Check.UNDECLARED_MOVE.error(rule, message), witness, Keywords.atom(Keywords.INPUT, role, move));
    }

    private Finding undeclared(Diagnostic diagnostic, Judge.Witness witness, Struct declaration) {
        Finding.Related nearest = new Finding.Related(firstRule(declaration), "this is the nearest declaration");
        return new Finding(diagnostic, Optional.of(witness), List.of(nearest));
    }

    private Finding unwinnable(Struct role) {
        String message = "no play ends with goal 100 for " + sheet.spell(role);
        return Finding.of(Check.UNWINNABLE.warning(firstRule(Keywords.atom(Keywords.GOAL, role, Scores.WIN)), message));
    }

    private static Finding finding(Diagnostic diagnostic, Judge.Witness witness) {
        return new Finding(diagnostic, Optional.of(witness), List.of());
    }

    private void enterLast(Judge.Witness witness) {
        machine.in(Set.copyOf(witness.lastState()));
    }

    /** The rule that derives an atom once {@code prepare} has set the machine's state. */
    private Span ruleFor(Struct atom, Runnable prepare) {
        return Attempt.of(() -> {
                    prepare.run();
                    return machine.rulesDeriving(atom);
                })
                .result()
                .flatMap(rules -> rules.stream().findFirst())
                .orElseGet(() -> firstRule(atom));
    }

    private Span firstRule(Signature keyword, Struct role) {
        return firstRule(Keywords.atom(keyword, role, new Variable("?")));
    }

    /** The first rule whose head fits the atom, or else the first of its relation. */
    private Span firstRule(Struct atom) {
        List<SourceRule> rules = sheet.rules().stream()
                .filter(rule -> rule.relation().equals(atom.signature()))
                .toList();
        return Stream.concat(rules.stream().filter(rule -> Unifier.mayOverlap(rule.head(), atom)), rules.stream())
                .findFirst()
                .map(SourceRule::span)
                .orElse(Span.START);
    }

    private static String more(Judge.Witness witness) {
        int others = witness.evidence().terms().size() - 1;
        return others == 0 ? "" : ", nor " + others + " more in that state";
    }

    private static String when(Judge.Witness witness) {
        return witness.play().length() == 0
                ? "in the initial state"
                : "after " + moves(witness.play().length());
    }

    private static String moves(int count) {
        return count + (count == 1 ? " move" : " moves");
    }
}
