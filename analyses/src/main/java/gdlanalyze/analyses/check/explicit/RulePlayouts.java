package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.check.target.Target;
import gdlanalyze.analyses.check.target.WitnessValidator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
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

/** Seeded random play on the rule-based machine, for games that are too large to ground. */
public final class RulePlayouts {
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
    public Optional<String> run(Budget budget, Set<Target> targets, BooleanSupplier enough) {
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
        List<Set<Struct>> states = new ArrayList<>(List.of(machine.initialState()));
        Map<Set<Struct>, Integer> seenAt = new HashMap<>();
        List<List<Struct>> moves = new ArrayList<>();
        while (moves.size() < PlayoutBatch.MAX_LENGTH) {
            Set<Struct> state = states.get(moves.size());
            budget.spend(2000 + 1500L * state.size());
            Integer earlier = seenAt.putIfAbsent(state, moves.size());
            watch(targets, states, moves, earlier == null ? OptionalInt.empty() : OptionalInt.of(earlier));
            if (machine.isTerminal(state)) {
                tally.finish(moves.size(), scores(state), 0);
                return;
            }
            List<List<Struct>> legal = IntStream.range(0, machine.roles())
                    .mapToObj(role -> machine.legalMoves(state, role))
                    .toList();
            if (legal.stream().anyMatch(List::isEmpty)) {
                tally.deadlocks++;
                return;
            }
            List<Struct> joint = new ArrayList<>();
            for (List<Struct> options : legal) {
                budget.spend(300L * options.size());
                tally.options[joint.size()] += options.size();
                joint.add(options.get(random.nextInt(options.size())));
            }
            tally.states++;
            states.add(machine.next(state, joint));
            moves.add(joint);
        }
        tally.abandoned++;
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
