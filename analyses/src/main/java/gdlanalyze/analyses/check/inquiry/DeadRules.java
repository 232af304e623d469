package gdlanalyze.analyses.check.inquiry;

import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.check.symbolic.Argument;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.ground.Firings;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.wellfounded.GroundRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the rules of a game's program that never fire. A source rule with an {@code or} is several of those. */
public final class DeadRules {
    private static final int SAMPLED_INSTANCES = 100;
    private static final int MAX_INSTANCES = 30_000;

    private final Game game;
    private final Inquiry inquiry;
    private final Firings firings;
    private final Set<Signature> ofMoves;
    private final Map<Span, List<Integer>> byOrigin = new HashMap<>();
    private final BitSet dead = new BitSet();
    private final BitSet open = new BitSet();
    private final Map<Integer, Supplier<Argument>> arguments = new HashMap<>();

    public DeadRules(Game game, Inquiry inquiry, Budget budget) {
        this.game = game;
        this.inquiry = inquiry;
        this.firings = inquiry.circuit().game().firings();
        this.ofMoves = game.graph().above(List.of(Keywords.DOES));
        List<Integer> doubtful = new ArrayList<>();
        for (int r = 0; r < game.program().size(); r++) {
            byOrigin.computeIfAbsent(game.program().get(r).origin(), unused -> new ArrayList<>())
                    .add(r);
            dead.set(r, firings.isDead(r));
            if (!dead.get(r) && firings.conditions(r).isPresent()) {
                doubtful.add(r);
            }
            open.set(r, !dead.get(r) && (firings.conditions(r).isPresent() || !firings.isListed()));
        }
        Attempt.run(() -> decide(doubtful, budget));
    }

    /** Whether a source rule fires in none of the ways that use a given part of its text. */
    public boolean isDead(Span rule, Span part) {
        List<Integer> ways = ways(rule, part);
        return !ways.isEmpty() && ways.stream().allMatch(dead::get);
    }

    /** Whether a limit left it undecided if a source rule fires in a way that uses a given part of its text. */
    public boolean isOpen(Span rule, Span part) {
        List<Integer> ways = ways(rule, part);
        return ways.stream().anyMatch(open::get) && ways.stream().allMatch(way -> open.get(way) || dead.get(way));
    }

    /** The invariant by which that was proved, in words, if one was enough. */
    public Optional<String> invariants(Span rule, Span part) {
        List<String> all = ways(rule, part).stream()
                .flatMap(way -> Stream.ofNullable(arguments.get(way)))
                .flatMap(argument -> argument.get().invariants().stream())
                // One about a single derived atom may only restate that the rule never fires.
                .filter(statement -> statement.conditions().size() > 1
                        || statement.conditions().get(0).contains("(true "))
                .map(Argument.Statement::toString)
                .distinct()
                .toList();
        return all.stream().filter(only -> all.size() == 1).findFirst();
    }

    private List<Integer> ways(Span origin, Span part) {
        return byOrigin.getOrDefault(origin, List.of()).stream()
                .filter(r -> {
                    Rule rule = game.program().get(r);
                    // A literal that holds the part is an "or" of comparisons, or one that has become a relation.
                    return part.equals(origin)
                            ? !rule.relation().isGenerated()
                            : rule.body().stream()
                                    .anyMatch(literal -> part.contains(literal.span())
                                            || literal.span().contains(part));
                })
                .toList();
    }

    private void decide(List<Integer> doubtful, Budget budget) {
        // A few instances show that most rules fire, and spare the gates for all the others.
        BitSet seen = inquiry.seen(
                doubtful.stream()
                        .map(r -> question(r, SAMPLED_INSTANCES, budget))
                        .toList(),
                Share.FIRING_SAMPLE.of(budget));
        seen.stream().forEach(i -> open.clear(doubtful.get(i)));
        List<Integer> left = IntStream.range(0, doubtful.size())
                .filter(i -> !seen.get(i))
                .mapToObj(doubtful::get)
                .filter(r -> firings.conditions(r).orElseThrow().size() <= MAX_INSTANCES)
                .toList();
        List<Obligation.Never> questions =
                left.stream().map(r -> question(r, MAX_INSTANCES, budget)).toList();
        List<Answer> answers = inquiry.decide(questions, budget);
        List<Integer> unexplained = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            open.set(left.get(i), answers.get(i).isOpen());
            if (answers.get(i) instanceof Answer.Never never) {
                dead.set(left.get(i));
                if (never.argument().isPresent()) {
                    arguments.put(left.get(i), never.argument().get());
                } else if (questions.get(i).literal() != Aig.FALSE) {
                    unexplained.add(i);
                }
            }
        }
        inquiry.prove(unexplained.stream().map(questions::get).toList(), Share.EXPLAINING.of(budget))
                .forEach((i, argument) -> arguments.put(left.get(unexplained.get(i)), argument));
    }

    private Obligation.Never question(int rule, int most, Budget budget) {
        Circuit circuit = inquiry.circuit();
        List<int[]> bodies = firings.conditions(rule).orElseThrow();
        int count = Math.min(most, bodies.size());
        budget.spend(400L * count);
        int fires = circuit.gates()
                .or(IntStream.range(0, count)
                        .map(i -> circuit.gates()
                                .and(Arrays.stream(bodies.get((int) ((long) i * bodies.size() / count)))
                                        .map(literal -> circuit.atoms()[GroundRules.atomOf(literal)]
                                                ^ (GroundRules.isNegative(literal) ? 1 : 0))
                                        .toArray()))
                        .toArray());
        return new Obligation.Never(
                fires, game.program().get(rule).atoms().stream().anyMatch(atom -> ofMoves.contains(atom.relation())));
    }
}
