package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Seeded random play on the rule-based machine, for games that have no circuit, or a slow one. */
public final class RulePlayouts {
    private static final int MAX_ENDINGS = 40;

    private final RuleMachine machine;
    private final WitnessValidator validator;
    private final SplittableRandom random;
    private final Sightings sightings = new Sightings();
    private final Tally tally;

    public RulePlayouts(RuleMachine machine, long seed) {
        this.machine = machine;
        this.validator = new WitnessValidator(machine);
        this.random = new SplittableRandom(seed);
        this.tally = new Tally(machine.roles());
    }

    /** Plays until a limit stops it or {@code enough} says so, watching for the targets. Gives the limit. */
    public Optional<Stop> run(Budget budget, Set<Target> targets, BooleanSupplier enough) {
        machine.charge(budget);
        return Attempt.run(() -> {
            while (!enough.getAsBoolean()) {
                playOnce(targets, budget);
            }
        });
    }

    public Sightings sightings() {
        return sightings;
    }

    /** How many joint moves were made. */
    public long states() {
        return tally.states;
    }

    Tally tally() {
        return tally;
    }

    private void playOnce(Set<Target> targets, Budget budget) {
        List<Set<Struct>> states = new ArrayList<>();
        Map<Set<Struct>, Integer> seenAt = new HashMap<>();
        Playout.run(machine, random, PlayoutBatch.MAX_LENGTH, step -> {
            budget.spend(2000
                    + 1500L * step.state().size()
                    + 300L * step.legal().stream().mapToInt(List::size).sum());
            Integer earlier = seenAt.putIfAbsent(step.state(), states.size());
            states.add(step.state());
            watch(targets, states, step.earlier(), earlier == null ? OptionalInt.empty() : OptionalInt.of(earlier));
            count(step);
            if (step.terminal() && !targets.isEmpty() && !step.earlier().isEmpty()) {
                otherEndings(targets, states, step.earlier());
            }
            return true;
        });
    }

    /** Some faults need two things in the same last move, such as a win just as time runs out, so each other last move is tried too. */
    private void otherEndings(Set<Target> targets, List<Set<Struct>> states, List<List<Struct>> moves) {
        int last = moves.size() - 1;
        Set<Struct> before = states.get(last);
        List<Set<Struct>> otherStates = new ArrayList<>(states);
        List<List<Struct>> otherMoves = new ArrayList<>(moves);
        for (int role = 0; role < machine.roles(); role++) {
            List<Struct> legal = new ArrayList<>(machine.legalMoves(before, role));
            legal.remove(moves.get(last).get(role));
            for (Struct move : legal.subList(0, Math.min(legal.size(), MAX_ENDINGS))) {
                List<Struct> joint = new ArrayList<>(moves.get(last));
                joint.set(role, move);
                otherMoves.set(last, joint);
                otherStates.set(last + 1, machine.next(before, joint));
                watch(targets, otherStates, otherMoves, OptionalInt.empty());
            }
        }
    }

    private void count(Playout.Step step) {
        if (step.terminal()) {
            tally.finish(step.earlier().size(), scores(step.state()), 0);
        } else if (step.stops()) {
            tally.deadlocks++;
        } else if (step.joint().isEmpty()) {
            tally.abandoned++;
        } else {
            tally.states++;
            IntStream.range(0, machine.roles())
                    .forEach(role ->
                            tally.options[role] += step.legal().get(role).size());
        }
    }

    private void watch(Set<Target> targets, List<Set<Struct>> states, List<List<Struct>> moves, OptionalInt loopStart) {
        for (Target target : targets) {
            if (sightings.wants(target, moves.size())
                    && validator.examine(target, states, loopStart).isPresent()) {
                sightings.add(target, new Play(moves, target.equals(Target.LOOP) ? loopStart : OptionalInt.empty()));
            }
        }
    }

    private int[] scores(Set<Struct> state) {
        int[] scores = new int[machine.roles()];
        Arrays.setAll(scores, role -> {
            List<Struct> goals = machine.goals(state, role);
            return goals.size() == 1 ? Scores.number(goals.get(0)).orElse(GoalReader.UNCLEAR) : GoalReader.UNCLEAR;
        });
        return scores;
    }
}
