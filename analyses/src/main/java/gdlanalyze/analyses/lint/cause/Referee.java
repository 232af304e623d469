package gdlanalyze.analyses.lint.cause;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.BitMixer;
import gdlanalyze.analyses.check.claim.ClaimReplay;
import gdlanalyze.analyses.check.obligation.Declarations;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.edit.WrittenRule;
import gdlanalyze.analyses.lint.rules.play.EndlessPlay;
import gdlanalyze.analyses.lint.rules.play.UndeclaredFluent;
import gdlanalyze.analyses.lint.rules.play.UndeclaredMove;
import gdlanalyze.analyses.lint.sample.Transcript;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** Plays one version, and notes what goes wrong. Two versions that allow the same moves get the same plays. */
final class Referee {
    private static final int MAX_LENGTH = 300;
    private static final List<Target> AT_THE_END =
            List.of(Target.DEADLOCK, Target.GOAL_MISSING, Target.GOAL_AMBIGUOUS, Target.GOAL_RANGE);

    private final Version version;
    private final RuleMachine machine;
    private final WitnessValidator validator;
    private final Declarations declarations;
    private final Set<Struct> ofMoves = new HashSet<>();
    private final Set<Struct> met = new HashSet<>();
    private final Set<Struct> declared = new HashSet<>();
    private Budget budget;

    Referee(Version version, Budget budget) {
        this.version = version;
        this.budget = budget;
        this.machine = new RuleMachine(version.game(), budget);
        this.validator = new WitnessValidator(machine);
        this.declarations = new Declarations(machine);
        version.claims().stream()
                .filter(claim -> claim.isAboutAMove(version.game()))
                .forEach(claim -> ofMoves.add(claim.atom()));
    }

    RuleMachine machine(Budget next) {
        budget = next;
        machine.charge(next);
        return machine;
    }

    /** Whether the body of a claim has held in some play. */
    boolean hasMet(Struct claim) {
        return met.contains(claim);
    }

    /** The claims about given moves that fail. */
    Set<Fault> expectations() {
        Set<Fault> faults = new HashSet<>();
        for (Claim claim : version.claims()) {
            if (claim.kind() == Claim.Kind.EXPECT
                    && new ClaimReplay(machine).expect(claim).isViolated()) {
                faults.add(Fault.of(claim));
            }
        }
        return faults;
    }

    /** Makes the moves of a guide while they are legal, and then random ones, until play ends or goes wrong. */
    Run run(Play guide, long seed) {
        List<Playout.Step> steps = new ArrayList<>();
        Set<Set<Struct>> states = new HashSet<>();
        Set<Fault> faults = new HashSet<>();
        Set<Struct> passed = new HashSet<>();
        Playout.run(
                machine,
                (step, role, legal) -> choose(guide, seed, step, role, legal),
                guide.length() + MAX_LENGTH,
                step -> {
                    budget.spend(step.work());
                    steps.add(step);
                    checkDeclarations(step, faults);
                    checkClaims(step, passed, faults);
                    boolean repeats = !states.add(step.state());
                    if (repeats) {
                        faults.add(Fault.of(EndlessPlay.RULE));
                    }
                    return !repeats;
                });
        met.addAll(passed);
        return finish(new Transcript(steps), guide, faults);
    }

    private static Struct choose(Play guide, long seed, int step, int role, List<Struct> legal) {
        List<Struct> joint = step < guide.length() ? guide.moves().get(step) : List.of();
        if (role < joint.size() && legal.contains(joint.get(role))) {
            return joint.get(role);
        }
        // Each move draws its own lot, so one move more or less seldom changes the choice.
        long salt = BitMixer.mix64((seed * 1021 + step) * 61 + role);
        Struct best = legal.get(0);
        for (Struct move : legal) {
            best = BitMixer.mix64(salt + move.hashCode()) < BitMixer.mix64(salt + best.hashCode()) ? move : best;
        }
        return best;
    }

    private void checkDeclarations(Playout.Step step, Set<Fault> faults) {
        for (Struct fluent :
                version.game().defines(Keywords.BASE) ? TermOrder.sorted(step.state()) : List.<Struct>of()) {
            if (!declared.contains(fluent) && !(declarations.listsFluent(fluent) && declared.add(fluent))) {
                faults.add(Fault.of(UndeclaredFluent.RULE));
            }
        }
        for (int role = 0;
                version.game().defines(Keywords.INPUT) && role < step.legal().size();
                role++) {
            for (Struct move : step.legal().get(role)) {
                if (!declarations.listsMove(role, move)) {
                    faults.add(Fault.of(UndeclaredMove.RULE));
                }
            }
        }
    }

    private void checkClaims(Playout.Step step, Set<Struct> passed, Set<Fault> faults) {
        for (Claim claim : version.claims()) {
            boolean applies =
                    claim.kind() != Claim.Kind.EXPECT && !(step.joint().isEmpty() && ofMoves.contains(claim.atom()));
            if (applies
                    && !passed.contains(claim.atom())
                    && machine.in(step.state(), step.joint()).holds(claim.atom())) {
                passed.add(claim.atom());
            }
            if (claim.kind() == Claim.Kind.NEVER
                    ? passed.contains(claim.atom())
                    : claim.kind() == Claim.Kind.INEVITABLE && step.terminal() && !passed.contains(claim.atom())) {
                faults.add(Fault.of(claim));
            }
        }
    }

    private Run finish(Transcript transcript, Play guide, Set<Fault> faults) {
        Playout.Step last = transcript.last();
        for (Target target : AT_THE_END) {
            if (validator
                    .examine(target, List.of(last.state()), OptionalInt.empty())
                    .isPresent()) {
                faults.add(Fault.of(requireNonNull(Fault.CHECKS.get(target))));
            }
        }
        List<List<Struct>> goals = new ArrayList<>();
        for (int role = 0; last.terminal() && role < machine.roles(); role++) {
            goals.add(machine.goals(last.state(), role));
        }
        long view = goals.hashCode();
        int followed = 0;
        for (int at = 0; at <= transcript.length(); at++) {
            Playout.Step step = transcript.steps().get(at);
            view = BitMixer.mix64(view) + step.legal().hashCode();
            followed += followed == at
                            && at < Math.min(guide.length(), transcript.length())
                            && step.joint().equals(guide.moves().get(at))
                    ? 1
                    : 0;
        }
        BitSet fired = new BitSet();
        for (Span origin : machine.takeFired()) {
            WrittenRule.indexAt(version.game().sheet().forms(), origin).ifPresent(fired::set);
        }
        return new Run(transcript, faults, followed, goals, view, fired);
    }
}
