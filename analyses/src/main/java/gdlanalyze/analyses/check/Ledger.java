package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.symbolic.Argument;
import gdlanalyze.analyses.check.target.Target;
import gdlanalyze.analyses.check.target.WitnessValidator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Collects what each method finds, and turns it into verdicts. A play is entered only after it has been replayed. */
final class Ledger {
    private final RuleMachine machine;
    private final Game game;
    private final WitnessValidator validator;
    private final List<Target> targets;
    private final Map<Target, Outcome> outcomes = new HashMap<>();
    private final Map<Target, String> obstacles = new HashMap<>();
    private final Map<Integer, Boolean> forcedWins = new HashMap<>();

    private boolean searched;

    Ledger(RuleMachine machine) {
        this.machine = machine;
        this.game = machine.game();
        this.validator = new WitnessValidator(machine);
        this.targets = Target.all(game);
    }

    /** The targets on which more work could still tell something. */
    Set<Target> open() {
        Set<Target> open = new LinkedHashSet<>(targets);
        open.removeAll(outcomes.keySet());
        open.removeAll(obstacles.keySet());
        if (Property.MONOTONICITY.violations().stream().anyMatch(this::isReached)) {
            open.removeAll(Property.MONOTONICITY.violations());
        }
        return open;
    }

    boolean isReached(Target target) {
        return outcomes.get(target) instanceof Outcome.Reached;
    }

    /** Whether a play would be news: the first for its target, or shorter than the one known. */
    boolean wants(Target target, Play play) {
        return !(outcomes.get(target) instanceof Outcome.Reached known)
                || play.length() < known.witness().play().length();
    }

    void reach(Target target, Play play, Method method, Budget budget) {
        if (!wants(target, play)) {
            return;
        }
        machine.charge(budget);
        Attempt<Optional<WitnessValidator.Witness>> replay = Attempt.of(() -> validator.confirm(target, play));
        Optional<WitnessValidator.Witness> witness = replay.result().flatMap(confirmed -> confirmed);
        if (witness.isEmpty()) {
            String cause = replay.failure()
                    .map(limit -> "replaying it stopped because " + limit)
                    .orElse("the rules did not confirm it, which is a bug in gdl-analyze");
            block(target, "a play of " + play.length() + " moves seems to decide this, but " + cause);
            return;
        }
        if (outcomes.get(target) instanceof Outcome.Excluded excluded) {
            throw new IllegalStateException(excluded.method().id() + " excluded " + target + ", but a play reaches it");
        }
        outcomes.put(target, new Outcome.Reached(witness.get(), method));
    }

    void exclude(Target target, Outcome.Excluded proof) {
        if (isReached(target)) {
            throw new IllegalStateException(proof.method().id() + " excluded " + target + ", but a play reaches it");
        }
        if (!obstacles.containsKey(target)) {
            outcomes.putIfAbsent(target, proof);
        }
    }

    /** Notes that a target cannot be excluded, whatever is tried. */
    void block(Target target, String reason) {
        obstacles.putIfAbsent(target, reason);
    }

    /** Takes what a complete search found. */
    void addForcedWins(Map<Integer, Boolean> known) {
        forcedWins.putAll(known);
        searched = true;
    }

    /** The outcomes, in the order of the targets. */
    Map<Target, Outcome> outcomes() {
        Map<Target, Outcome> ordered = new LinkedHashMap<>();
        targets.stream().filter(outcomes::containsKey).forEach(target -> ordered.put(target, outcomes.get(target)));
        return Collections.unmodifiableMap(ordered);
    }

    /** Every verdict. {@code tried} says what was done about the targets of a property that are still open. */
    List<Claim> claims(Function<List<Target>, String> tried) {
        Function<List<Target>, Claim.Verdict> unknown = open -> new Claim.Unknown(open.stream()
                .flatMap(target -> Stream.ofNullable(obstacles.get(target)))
                .findFirst()
                .orElseGet(() -> tried.apply(open)));
        return Claim.all(game, (property, role) -> switch (property) {
            case WEAK_WINNABILITY -> weak(role.orElseThrow(), unknown);
            case STRONG_WINNABILITY -> strong(role.orElseThrow(), unknown);
            default -> safety(property, unknown);
        });
    }

    private Claim.Verdict safety(Property property, Function<List<Target>, Claim.Verdict> unknown) {
        Outcome.Reached shortest = null;
        List<Target> undecided = new ArrayList<>();
        Method hardest = Method.NONE;
        for (Target target : property.violations()) {
            Outcome outcome = outcomes.get(target);
            if (outcome instanceof Outcome.Reached reached) {
                boolean shorter = shortest == null
                        || reached.witness().play().length()
                                < shortest.witness().play().length();
                shortest = shorter ? reached : shortest;
            } else if (outcome == null) {
                undecided.add(target);
            } else if (outcome.method().compareTo(hardest) > 0) {
                hardest = outcome.method();
            }
        }
        if (shortest != null) {
            return new Claim.Decided(false, shortest.method(), Optional.of(shortest.witness()));
        }
        return !undecided.isEmpty()
                ? unknown.apply(undecided)
                : new Claim.Decided(true, hardest, Optional.empty(), arguments(property.violations()));
    }

    private List<Argument> arguments(List<Target> excluded) {
        return excluded.stream()
                .flatMap(target -> outcomes.get(target) instanceof Outcome.Excluded proof
                        ? proof.argument().stream()
                        : Stream.empty())
                .toList();
    }

    private Claim.Verdict weak(int role, Function<List<Target>, Claim.Verdict> unknown) {
        Outcome outcome = outcomes.get(Target.win(role));
        if (outcome instanceof Outcome.Reached reached) {
            return new Claim.Decided(true, reached.method(), Optional.of(reached.witness()));
        }
        return outcome == null
                ? unknown.apply(List.of(Target.win(role)))
                : new Claim.Decided(false, outcome.method(), Optional.empty(), arguments(List.of(Target.win(role))));
    }

    private Claim.Verdict strong(int role, Function<List<Target>, Claim.Verdict> unknown) {
        Boolean forced = obstacles.containsKey(Target.win(role)) ? null : forcedWins.get(role);
        if (forced != null) {
            return new Claim.Decided(forced, Method.EXHAUSTIVE, Optional.empty());
        }
        if (!(outcomes.get(Target.win(role)) instanceof Outcome.Reached reached)) {
            return weak(role, unknown);
        }
        if (game.roles().size() == 1 && reached.witness().evidence().terms().size() == 1) {
            return new Claim.Decided(true, reached.method(), Optional.empty());
        }
        return new Claim.Unknown(
                searched
                        ? "it depends on terminal states in which the role has goal 100 and another goal too"
                        : "the role can win, but only a complete search shows whether it can force that");
    }
}
