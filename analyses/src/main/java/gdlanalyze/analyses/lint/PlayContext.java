package gdlanalyze.analyses.lint;

import gdlanalyze.analyses.check.Outcome;
import gdlanalyze.analyses.check.Verification;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.lint.sample.PlaySample;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What the lint rules may know about how a valid game plays. The types and the inquiry need it to be grounded. */
public final class PlayContext {

    private final RuleMachine machine;
    private final Verification verification;
    private final Optional<Types> types;
    private final Optional<Inquiry> inquiry;
    private final long seed;
    private final Budget budget;
    private final Lazy<PlaySample> sample = new Lazy<>(this::takeSample);
    private final Set<Signature> upset = new HashSet<>();
    private final Set<Check> unfinished = new TreeSet<>();
    private final Map<Signature, List<Struct>> sightings = new HashMap<>();
    private final Map<Struct, Boolean> possible = new HashMap<>();
    private final Map<Signature, List<Struct>> instances = new HashMap<>();

    public PlayContext(
            RuleMachine machine,
            Verification verification,
            Optional<Types> types,
            Optional<Inquiry> inquiry,
            long seed,
            Budget budget) {
        this.machine = machine;
        this.verification = verification;
        this.types = types;
        this.inquiry = inquiry;
        this.seed = seed;
        this.budget = budget;
    }

    public Game game() {
        return machine.game();
    }

    /** It has a small allowance of its own, so that a finding is still placed well when the budget is gone. */
    public RuleMachine machine() {
        machine.charge(Reserve.REPLAY.of(budget));
        return machine;
    }

    /** Each call gives a new overlay, so that the gates of one rule do not slow another. */
    public Optional<Inquiry> inquiry() {
        return inquiry.map(Inquiry::overlay);
    }

    /** Random plays on the rules, which a game of any size has. A rule that gets too few to go by is unfinished. */
    public PlaySample sample(PlayRule rule) {
        if (sample.get().isScant()) {
            leaveUnfinished(rule);
        }
        return sample.get();
    }

    private PlaySample takeSample() {
        return PlaySample.take(machine, seed, Reserve.SAMPLE.of(budget));
    }

    /** Notes a finding that the fluents of a name vanish or multiply. Says whether it is the first, since one is enough. */
    public boolean blame(Signature fluents) {
        return upset.add(fluents);
    }

    public Verification verification() {
        return verification;
    }

    /** Notes that a rule could neither show nor rule out one of its mistakes. */
    public void leaveUnfinished(PlayRule rule) {
        unfinished.add(rule.rule());
    }

    public Set<Check> unfinished() {
        return Collections.unmodifiableSet(unfinished);
    }

    public long seed() {
        return seed;
    }

    /** A share of what the rules before have left. */
    public Budget budget(Share share) {
        return share.of(budget);
    }

    public Optional<WitnessValidator.Witness> witness(Target target) {
        return verification.outcomes().get(target) instanceof Outcome.Reached reached
                ? Optional.of(reached.witness())
                : Optional.empty();
    }

    /**
     * The play as a witness, if the rules confirm that it is legal.
     *
     * @throws LimitReached if that takes too long, which leaves the rule unfinished
     */
    public Optional<WitnessValidator.Witness> replay(Play play) {
        return new WitnessValidator(machine()).confirm(Target.probe(0), play);
    }

    /** Whether an atom of {@code true} or {@code does} certainly has no instance in any reachable state or move. */
    public boolean isImpossible(Struct atom) {
        Signature keyword = atom.signature();
        return types.isPresent()
                && (keyword.equals(Keywords.TRUE) || keyword.equals(Keywords.DOES))
                && !possible.computeIfAbsent(
                        atom,
                        unused -> instances.computeIfAbsent(keyword, this::instancesOf).stream()
                                .anyMatch(instance ->
                                        Unifier.mayOverlap(atom, instance) && Unifier.subsumes(atom, instance)));
    }

    /** Whether an atom of {@code true} or {@code does} was neither seen in play nor ruled out. */
    public boolean isOpen(Struct atom) {
        return !isImpossible(atom)
                && sightings.computeIfAbsent(atom.signature(), this::sightingsOf).stream()
                        .noneMatch(seen -> Unifier.mayOverlap(atom, seen) && Unifier.subsumes(atom, seen));
    }

    private List<Struct> sightingsOf(Signature keyword) {
        return inquiry.stream()
                .flatMap(asked -> verification.occurrence().stream()
                        .map(all -> Types.of(asked.circuit().game(), Optional.of(all.seen()))))
                .flatMap(seen -> seen.atoms(game().roles()))
                .filter(atom -> atom.signature().equals(keyword))
                .toList();
    }

    private List<Struct> instancesOf(Signature keyword) {
        return types.orElseThrow()
                .atoms(game().roles())
                .filter(atom -> atom.signature().equals(keyword))
                .toList();
    }
}
