package gdlanalyze.analyses.check.compare;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Reachability;
import gdlanalyze.analyses.check.Subject;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides whether two games play the same: on their product, or by random play on the rules if one cannot be grounded. */
public final class EquivalenceChecker {
    private static final int MAX_GUESSES = 12;

    /** One of the two games, and its grounding, which watches the percepts. */
    public record Version(RuleMachine machine, Supplier<Attempt<GroundGame>> ground) {
        /** The game as it must be grounded. */
        public static Game watched(Game game) {
            return game.defines(Keywords.SEES) ? game.watching(List.of(Keywords.SEES)) : game;
        }
    }

    private final Version older;
    private final Version newer;
    private final Likeness likeness;
    private final Context context;
    private final Lockstep lockstep;
    private final Supplier<Budget> replayBudget;

    /** If the two have the same roles, they must have them in the same order. Each replay gets a budget of its own. */
    public EquivalenceChecker(
            Version older, Version newer, Likeness likeness, Context context, Supplier<Budget> replayBudget) {
        this.older = older;
        this.newer = newer;
        this.likeness = likeness;
        this.context = context;
        this.replayBudget = replayBudget;
        this.lockstep = new Lockstep(older.machine(), newer.machine(), likeness);
    }

    /** The budget is taken once the games are grounded. */
    public Sameness check(Supplier<Budget> budgets) {
        Game oldGame = older.machine().game();
        Game newGame = newer.machine().game();
        Optional<Difference> roles =
                Difference.between(Difference.What.ROLES, Optional.empty(), oldGame.roles(), newGame.roles());
        if (roles.isPresent()) {
            return new Sameness.Different(
                    Method.REPLAY,
                    WitnessValidator.Witness.of(
                            Play.of(List.of()), newer.machine().initialState()),
                    List.of(roles.get()));
        }
        if (rulesOfPlay(oldGame).equals(rulesOfPlay(newGame))) {
            return new Sameness.Same(Method.IDENTICAL);
        }
        Attempt<List<GroundGame>> ground =
                older.ground().get().flatMap(one -> newer.ground().get().map(other -> List.of(one, other)));
        Budget budget = budgets.get();
        Attempt<Sameness> decided =
                ground.map(both -> onProduct(both.get(0), both.get(1), Share.ON_CIRCUIT.of(budget)));
        return decided.result()
                .orElseGet(() -> byRules(
                        decided.failure()
                                .orElseThrow()
                                .after((ground.result().isEmpty() ? "grounding" : "the proof") + " stopped because"),
                        Share.RULE_PLAYOUTS.of(budget)));
    }

    private static Set<Struct> rulesOfPlay(Game game) {
        Set<Signature> needed = game.sheet()
                .dependencies()
                .below(Stream.concat(Keywords.PLAY.stream(), Stream.of(Keywords.SEES))
                        .toList());
        return game.sheet().rules().stream()
                .filter(rule -> needed.contains(rule.relation()))
                .map(SourceRule::canonical)
                .collect(Collectors.toSet());
    }

    private Sameness byRules(Stop limit, Budget budget) {
        context.progress().accept("playing both by the rules");
        return Attempt.of(() -> lockstep.hunt(Long.MAX_VALUE, context.seed(), budget))
                .result()
                .flatMap(play -> play)
                .map(play -> confirm(new Reachability.Reached(play, Method.SIMULATION)))
                .orElseGet(() -> new Sameness.Unknown(limit.after(String.format(
                        Locale.ROOT, "%,d states of random play showed no difference, and", lockstep.states()))));
    }

    private Sameness onProduct(GroundGame one, GroundGame other, Budget budget) {
        context.progress().accept("comparing");
        if (new Product(one, other, Correspondence.byName(one, other), likeness, budget).isTrivial()) {
            return new Sameness.Same(Method.INDUCTION);
        }
        Product plain = new Product(one, other, Correspondence.NONE, likeness, budget);
        Subject subject = new Subject(older.machine().game(), context);
        Reachability hunt = new Reachability(subject, plain.circuit(), new int[] {plain.differs()}, Set.of(), true);
        Reachability.Result found =
                hunt.decide(Share.DIFFERENCE_HUNT.of(budget)).get(0);
        if (found instanceof Reachability.Reached reached) {
            return confirm(reached);
        }
        if (found instanceof Reachability.Excluded excluded) {
            return new Sameness.Same(excluded.method());
        }
        Signatures signatures = new Signatures(
                one,
                other,
                plain,
                new Inquiry(subject, hunt.exploration()),
                context.seed(),
                Share.CORRESPONDENCE.of(budget));
        for (int guesses = 0; guesses < MAX_GUESSES; guesses++) {
            Product merged =
                    new Product(one, other, signatures.guess(guesses < MAX_GUESSES / 2, budget), likeness, budget);
            if (merged.isTrivial()) {
                return new Sameness.Same(Method.INDUCTION);
            }
            List<Reachability.Result> results = new Reachability(
                            new Subject(subject.game(), context),
                            merged.circuit(),
                            new int[] {merged.differs(), merged.wrongGuess()},
                            EnumSet.allOf(Technique.class),
                            true)
                    .decide(Share.SPECULATION.of(budget));
            List<Reachability.Reached> plays = results.stream()
                    .filter(Reachability.Reached.class::isInstance)
                    .map(Reachability.Reached.class::cast)
                    .toList();
            if (plays.isEmpty()) {
                return unrefuted(results);
            }
            for (Reachability.Reached reached : plays) {
                Optional<Sameness.Different> different =
                        lockstep.follow(reached.play(), reached.method(), replayBudget.get());
                if (different.isPresent()) {
                    return different.get();
                }
                signatures.refine(reached.play(), budget);
            }
        }
        throw new LimitReached(Stop.size("play refuted " + MAX_GUESSES + " guesses at which signals correspond"));
    }

    /** What was tried on the merged circuit says nothing of the games, unless every guess is proved. */
    private static Sameness unrefuted(List<Reachability.Result> results) {
        Optional<Stop> open = results.stream()
                .flatMap(result -> result instanceof Reachability.Open one ? Stream.of(one.stop()) : Stream.empty())
                .findFirst();
        if (open.isPresent()) {
            return new Sameness.Unknown(new Stop(
                    open.get().kind(), "search and guided play found no difference, but no inductive proof was found"));
        }
        return new Sameness.Same(results.stream()
                .map(result -> ((Reachability.Excluded) result).method())
                .reduce(Method.INDUCTION, BinaryOperator.maxBy(Comparator.<Method>naturalOrder())));
    }

    private Sameness confirm(Reachability.Reached reached) {
        Attempt<Optional<Sameness.Different>> replayed =
                Attempt.of(() -> lockstep.follow(reached.play(), reached.method(), replayBudget.get()));
        return replayed.result()
                .flatMap(different -> different)
                .<Sameness>map(different -> different)
                .orElseGet(() -> new Sameness.Unknown(replayed.failure()
                        .map(limit -> limit.after("replaying it stopped because"))
                        .orElse(new Stop(
                                Stop.Kind.FAULT, "the rules did not confirm it, which is a bug in gdl-analyze"))
                        .after("a play of " + reached.play().lengthInWords() + " seems to show a difference, but")));
    }
}
