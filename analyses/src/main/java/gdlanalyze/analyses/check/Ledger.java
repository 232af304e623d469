package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.abstraction.AbstractProver;
import gdlanalyze.analyses.check.obligation.Declarations;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.check.symbolic.Argument;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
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
final class Ledger implements Results {
    private final RuleMachine machine;
    private final Game game;
    private final WitnessValidator validator;
    private final List<Target> targets;
    private final Map<Target, Outcome> outcomes = new HashMap<>();
    private final Map<Target, Stop> obstacles = new HashMap<>();
    private final Map<Integer, Boolean> forcedWins = new HashMap<>();

    private final Map<Target, Proof> proofs = new LinkedHashMap<>();
    private final List<AbstractProver.Exclusion> abstractProofs = new ArrayList<>();
    private boolean searched;
    private boolean asksMonotonicity;

    Ledger(RuleMachine machine) {
        this.machine = machine;
        this.game = machine.game();
        this.validator = new WitnessValidator(machine);
        this.targets = Target.all(game);
        checkDeclared(Keywords.BASE, Target.UNDECLARED_FLUENT);
        checkDeclared(Keywords.INPUT, Target.UNDECLARED_MOVE);
    }

    private void checkDeclared(Signature keyword, Target target) {
        if (!game.defines(keyword)) {
            exclude(target, Method.VACUOUS);
        } else if (!new Declarations(machine).isMeaningful(keyword)) {
            block(target, Stop.unsupported("'" + keyword.name() + "' depends on the state, so it declares nothing"));
        }
    }

    /** Adds the gates for the targets, and blocks those that the circuit cannot decide. */
    Signals signals(Circuit circuit, Budget budget) {
        machine.charge(Share.DECLARATIONS.of(budget));
        Signals signals = Signals.of(circuit, machine);
        for (Target target : Property.DECLARATIONS.violations()) {
            if (!signals.literals().containsKey(target) && open().contains(target)) {
                block(target, budget.stop().after("evaluating the declarations stopped because"));
            }
        }
        signals.undefined(game).forEach((target, reason) -> block(target, Stop.unsupported(reason)));
        return signals;
    }

    /** Until now, its targets were not open. */
    void askMonotonicity() {
        asksMonotonicity = true;
    }

    @Override
    public Set<Target> open() {
        Set<Target> open = new LinkedHashSet<>(targets);
        open.removeAll(outcomes.keySet());
        open.removeAll(obstacles.keySet());
        if (asksMonotonicity) {
            open.retainAll(Property.MONOTONICITY.violations());
        }
        if (!asksMonotonicity || Property.MONOTONICITY.violations().stream().anyMatch(this::isReached)) {
            open.removeAll(Property.MONOTONICITY.violations());
        }
        return open;
    }

    /** Why a target cannot be decided, if it cannot. */
    Optional<Stop> obstacle(Target target) {
        return Optional.ofNullable(obstacles.get(target));
    }

    boolean isBroken() {
        return targets.stream().anyMatch(target -> ProofScheduler.isMain(target) && isReached(target));
    }

    boolean isReached(Target target) {
        return outcomes.get(target) instanceof Outcome.Reached;
    }

    /** Whether a play would be news: the first for its target, or shorter than the one known. */
    boolean wants(Target target, Play play) {
        return !(outcomes.get(target) instanceof Outcome.Reached known)
                || play.length() < known.witness().play().length();
    }

    @Override
    public void reach(Target target, Play play, Method method, Budget budget) {
        if (!wants(target, play)) {
            return;
        }
        machine.charge(budget);
        Attempt<Optional<WitnessValidator.Witness>> replay = Attempt.of(() -> validator.confirm(target, play));
        Optional<WitnessValidator.Witness> witness = replay.result().flatMap(confirmed -> confirmed);
        if (witness.isEmpty()) {
            Stop cause = replay.failure()
                    .map(limit -> limit.after("replaying it stopped because"))
                    .orElse(new Stop(Stop.Kind.FAULT, "the rules did not confirm it, which is a bug in gdl-analyze"));
            block(target, cause.after("a play of " + play.lengthInWords() + " seems to decide this, but"));
            return;
        }
        if (outcomes.get(target) instanceof Outcome.Excluded excluded) {
            throw new IllegalStateException(excluded.method().id() + " excluded " + target + ", but a play reaches it");
        }
        outcomes.put(target, new Outcome.Reached(witness.get(), method));
    }

    @Override
    public void exclude(Target target, Method method) {
        exclude(target, new Outcome.Excluded(method, Optional.empty()));
    }

    @Override
    public void prove(Target target, ProofSearch.Excluded proof) {
        proofs.put(target, proof.proof());
        exclude(
                target,
                new Outcome.Excluded(
                        Method.of(proof.technique()),
                        Optional.of(proof.argument().get())));
    }

    void prove(AbstractProver.Exclusion exclusion) {
        abstractProofs.add(exclusion);
        exclude(
                exclusion.target(),
                new Outcome.Excluded(
                        Method.of(exclusion.proof().technique()),
                        Optional.of(exclusion.proof().argument().get().onAnAbstraction())));
    }

    List<AbstractProver.Exclusion> abstractProofs() {
        return List.copyOf(abstractProofs);
    }

    /** In the order in which the kernel accepted them, since one may use those before it. */
    Map<Target, Proof> proofs() {
        return Collections.unmodifiableMap(proofs);
    }

    private void exclude(Target target, Outcome.Excluded proof) {
        if (isReached(target)) {
            throw new IllegalStateException(proof.method().id() + " excluded " + target + ", but a play reaches it");
        }
        if (!obstacles.containsKey(target)) {
            outcomes.putIfAbsent(target, proof);
        }
    }

    /** Notes that a target cannot be excluded, whatever is tried. */
    private void block(Target target, Stop reason) {
        obstacles.putIfAbsent(target, reason);
    }

    @Override
    public void addForcedWins(Map<Integer, Boolean> known) {
        forcedWins.putAll(known);
        searched = true;
    }

    /** The outcomes, in the order of the targets. */
    Map<Target, Outcome> outcomes() {
        Map<Target, Outcome> ordered = new LinkedHashMap<>();
        targets.stream().filter(outcomes::containsKey).forEach(target -> ordered.put(target, outcomes.get(target)));
        return Collections.unmodifiableMap(ordered);
    }

    /** Every verdict. {@code tried} says what was done about the targets of a property that are still open, and {@code unsearched} why the search is not complete. */
    List<PropertyVerdict> verdicts(Function<List<Target>, Stop> tried, Stop.Kind unsearched) {
        Function<List<Target>, Verdict> unknown = open -> new Verdict.Unknown(open.stream()
                .flatMap(target -> Stream.ofNullable(obstacles.get(target)))
                .findFirst()
                .orElseGet(() -> tried.apply(open)));
        return PropertyVerdict.all(game, (property, role) -> switch (property) {
            case WEAK_WINNABILITY -> weak(role.orElseThrow(), unknown);
            case STRONG_WINNABILITY -> strong(role.orElseThrow(), unknown, unsearched);
            default -> safety(property, unknown);
        });
    }

    private Verdict safety(Property property, Function<List<Target>, Verdict> unknown) {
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
            return new Verdict.Decided(false, shortest.method(), Optional.of(shortest.witness()));
        }
        return !undecided.isEmpty()
                ? unknown.apply(undecided)
                : new Verdict.Decided(true, hardest, Optional.empty(), arguments(property.violations()));
    }

    private List<Argument> arguments(List<Target> excluded) {
        return excluded.stream()
                .flatMap(target -> outcomes.get(target) instanceof Outcome.Excluded proof
                        ? proof.argument().stream()
                        : Stream.empty())
                .toList();
    }

    private Verdict weak(int role, Function<List<Target>, Verdict> unknown) {
        Outcome outcome = outcomes.get(Target.win(role));
        if (outcome instanceof Outcome.Reached reached) {
            return new Verdict.Decided(true, reached.method(), Optional.of(reached.witness()));
        }
        return outcome == null
                ? unknown.apply(List.of(Target.win(role)))
                : new Verdict.Decided(false, outcome.method(), Optional.empty(), arguments(List.of(Target.win(role))));
    }

    private Verdict strong(int role, Function<List<Target>, Verdict> unknown, Stop.Kind unsearched) {
        Boolean forced = obstacles.containsKey(Target.win(role)) ? null : forcedWins.get(role);
        if (forced != null) {
            return new Verdict.Decided(forced, Method.EXHAUSTIVE, Optional.empty());
        }
        if (!(outcomes.get(Target.win(role)) instanceof Outcome.Reached reached)) {
            return weak(role, unknown);
        }
        if (game.roles().size() == 1 && reached.witness().evidence().terms().size() == 1) {
            return new Verdict.Decided(true, reached.method(), Optional.empty());
        }
        return new Verdict.Unknown(
                searched
                        ? Stop.unsupported(
                                "it depends on terminal states in which the role has goal 100 and another goal too")
                        : new Stop(
                                unsearched,
                                "the role can win, but only a complete search shows whether it can force that"));
    }
}
