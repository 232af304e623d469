package gdlanalyze.analyses.transform.derive;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.transform.optimize.Optimizer;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.Standard;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Unfolds "this role wins within so many moves" into rules over the current state. Each joint move ahead gets a copy of the
 * rules, whose first argument is the play that leads there. So the rules grow with the depth, and not with the number of moves.
 */
public final class Tactics {
    private static final int MAX_STEPS = 8;
    private static final int MAX_RULES = 20_000;

    private final Game game;
    private final List<SourceRule> original;
    private final FreshNames fresh;
    private final Set<Signature> ofMoves;
    private final Map<String, String> names = new HashMap<>();
    private final List<SourceRule> rules = new ArrayList<>();
    private final Variable path;
    private final Variable role;
    private final Variable move;
    private final Struct joint;
    private final Struct longer;
    private final Struct now;

    /** The game's rules with the tactics after them, and what the two relations are called. */
    public record Result(List<SourceRule> rules, String wins, String defends, int steps) {}

    private Tactics(Game game) {
        this.game = game;
        this.original = Standard.rules(game);
        this.fresh = new FreshNames(original);
        this.ofMoves = SourceRule.dependencies(original).above(List.of(Keywords.DOES, Keywords.NEXT));
        this.path = fresh.variable("?path");
        this.role = fresh.variable("?role");
        this.move = fresh.variable("?move");
        this.joint = fresh.atom(
                "joint",
                game.roles().stream().map(unused -> fresh.variable("?move")).toList());
        this.longer = fresh.atom("then", List.of(path, joint));
        this.now = fresh.atom("now", List.of());
    }

    /**
     * The rules for a horizon of so many joint moves.
     *
     * @throws LimitReached if they would be too many
     */
    public static Result unfold(RuleMachine machine, int steps, Budget budget) {
        Tactics tactics = new Tactics(machine.game());
        Set<Signature> dynamic = SourceRule.dependencies(tactics.original)
                .above(List.of(
                        Keywords.TRUE, Keywords.DOES, Keywords.LEGAL, Keywords.NEXT, Keywords.GOAL, Keywords.TERMINAL));
        List<SourceRule> copied = tactics.original.stream()
                .filter(rule -> dynamic.contains(rule.relation()))
                .toList();
        if (steps > MAX_STEPS || (steps + 2L) * copied.size() > MAX_RULES) {
            throw new LimitReached(Stop.size("looking " + steps + " joint moves ahead is past the limit of " + MAX_STEPS
                    + " moves and " + MAX_RULES + " rules"));
        }
        for (int level = 0; level <= steps + 1; level++) {
            tactics.copy(level, copied, dynamic);
            tactics.forcing(level, steps);
            tactics.forcing(level, steps + 1);
        }
        return tactics.finish(machine, steps, budget);
    }

    private void copy(int level, List<SourceRule> copied, Set<Signature> dynamic) {
        for (SourceRule rule : copied) {
            boolean during = ofMoves.contains(rule.relation());
            List<Formula> body = new ArrayList<>(List.of(new Formula.Sentence(
                    during ? at("path", level + 1, longer) : at("path", level, path), rule.span())));
            rule.body()
                    .forEach(formula -> body.add(formula.mapLeaves(leaf -> leaf instanceof Formula.Sentence
                                    && dynamic.contains(leaf.asTerm().signature())
                            ? new Formula.Sentence(ahead(leaf.asTerm(), level), leaf.span())
                            : leaf)));
            rules.add(rule.with(ahead(rule.head(), level), body));
        }
        List<Struct> step =
                new ArrayList<>(List.of(at("path", level, path), not(ahead(Keywords.atom(Keywords.TERMINAL), level))));
        for (int r = 0; r < game.roles().size(); r++) {
            step.add(ahead(Keywords.atom(Keywords.LEGAL, game.roles().get(r), joint.arg(r)), level));
            add(
                    ahead(Keywords.atom(Keywords.DOES, game.roles().get(r), joint.arg(r)), level),
                    at("path", level + 1, longer));
        }
        add(at("path", level + 1, longer), step.toArray(Struct[]::new));
        if (level == 0) {
            add(at("path", 0, now));
            add(at("old_true", 0, now, move), Keywords.atom(Keywords.TRUE, move));
        }
        add(at("old_true", level + 1, longer, move), ahead(Keywords.atom(Keywords.NEXT, move), level));
    }

    /** A role forces a win if it has won, or has a move after which it forces one whatever the others do. */
    private void forcing(int level, int horizon) {
        if (level > horizon) {
            return;
        }
        Struct forces = at("forces" + horizon, level, path, role);
        add(
                forces,
                ahead(Keywords.atom(Keywords.TERMINAL), level),
                ahead(Keywords.atom(Keywords.GOAL, role, Scores.WIN), level));
        if (level < horizon) {
            Struct does = ahead(Keywords.atom(Keywords.DOES, role, move), level);
            Struct fails = at("fails" + horizon, level, path, role, move);
            add(fails, does, not(at("forces" + horizon, level + 1, longer, role)));
            add(at("winning" + horizon, level, path, role, move), does, not(fails));
            add(forces, at("winning" + horizon, level, path, role, move));
        }
    }

    private Result finish(RuleMachine machine, int steps, Budget budget) {
        Struct wins = fresh.atom("wins", List.of(role, move));
        Struct defends = fresh.atom("defends", List.of(role, move));
        Struct loses = fresh.atom("loses", List.of(role, move));
        Struct threatened = fresh.atom("threatened", List.of(role));
        Struct does = ahead(Keywords.atom(Keywords.DOES, role, move), 0);
        Variable rival = fresh.variable("?rival");
        add(wins, at("winning" + steps, 0, now, role, move));
        rules.add(SourceRule.generated(
                Span.START,
                loses,
                List.of(
                        new Formula.Sentence(does, Span.START),
                        new Formula.Sentence(Keywords.atom(Keywords.ROLE, rival), Span.START),
                        new Formula.Distinct(role, rival, Span.START),
                        new Formula.Sentence(at("forces" + (steps + 1), 1, longer, rival), Span.START))));
        add(threatened, loses);
        add(defends, threatened, does, not(loses));
        List<SourceRule> pruned =
                Optimizer.prune(machine, rules, List.of(wins.signature(), defends.signature()), budget);
        return new Result(
                Stream.concat(original.stream(), pruned.stream()).toList(), wins.name(), defends.name(), steps);
    }

    private Struct ahead(Struct atom, int level) {
        return at(
                "old_" + atom.name(),
                level,
                Stream.concat(Stream.of(ofMoves.contains(atom.signature()) ? longer : path), atom.args().stream())
                        .toArray(Term[]::new));
    }

    private Struct at(String stem, int level, Term... args) {
        return Struct.of(
                names.computeIfAbsent(
                        stem + " " + level, unused -> fresh.name(stem.replaceFirst("^old_", "") + "_at" + level)),
                args);
    }

    private static Struct not(Struct atom) {
        return Struct.of("not", atom);
    }

    private void add(Struct head, Struct... conditions) {
        rules.add(SourceRule.generated(Span.START, head, conditions));
    }
}
