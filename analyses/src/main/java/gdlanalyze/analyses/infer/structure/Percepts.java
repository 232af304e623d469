package gdlanalyze.analyses.infer.structure;

import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks that a symmetry keeps what the roles see. The circuit has no percepts, so this asks the rules, in a sample of moves. */
final class Percepts {
    private static final int MAX_MOVES = 1500;
    private static final int MAX_PLAY = 100;

    /** A joint move in a reachable state. */
    private record Step(Set<Struct> state, List<Struct> joint) {}

    /** What one role is told after a step. */
    private record View(int role, List<Struct> percepts) {}

    private final Optional<RuleMachine> rules;
    private final Set<Step> steps = new LinkedHashSet<>();
    private boolean complete;

    Percepts(Game game, Budget budget) {
        this.complete = !game.defines(Keywords.SEES);
        this.rules = complete ? Optional.empty() : Optional.of(new RuleMachine(game, budget));
        rules.ifPresent(machine -> {
            machine.charge(Share.PERCEPT_PLAY.of(budget));
            Attempt.run(() -> complete = listAll(machine, budget));
            machine.charge(budget);
            Attempt.run(() -> sample(machine));
        });
    }

    Evidence evidence() {
        return complete
                ? Evidence.proved()
                : new Evidence.Observed(
                        steps.stream().map(Step::state).distinct().count());
    }

    /** Whether what a role sees tells, one to one, what its image sees in the image of the step. */
    boolean areKeptBy(Symmetries.Symmetry symmetry, Budget budget) {
        if (rules.isEmpty()) {
            return true;
        }
        RuleMachine machine = rules.get();
        machine.charge(budget);
        Map<View, View> images = new HashMap<>();
        Map<View, View> sources = new HashMap<>();
        for (Step step : steps) {
            List<View> views = views(step, machine);
            List<View> mirrored = views(image(step, symmetry, machine.game().roles()), machine);
            for (View view : views) {
                View image = mirrored.get(symmetry.roles()[view.role()]);
                if (view.percepts().size() != image.percepts().size()
                        || !images.computeIfAbsent(view, unused -> image).equals(image)
                        || !sources.computeIfAbsent(image, unused -> view).equals(view)) {
                    return false;
                }
            }
        }
        return complete || !steps.isEmpty();
    }

    private static List<View> views(Step step, RuleMachine machine) {
        return IntStream.range(0, machine.roles())
                .mapToObj(role -> new View(role, machine.percepts(step.state(), step.joint(), role)))
                .toList();
    }

    private static Step image(Step step, Symmetries.Symmetry symmetry, List<Struct> roles) {
        Struct[] joint = new Struct[roles.size()];
        for (int role = 0; role < joint.length; role++) {
            Struct does =
                    Keywords.atom(Keywords.DOES, roles.get(role), step.joint().get(role));
            joint[symmetry.roles()[role]] =
                    (Struct) symmetry.moves().getOrDefault(does, does).arg(1);
        }
        return new Step(
                step.state().stream()
                        .map(fluent -> symmetry.fluents().getOrDefault(fluent, fluent))
                        .collect(Collectors.toSet()),
                List.of(joint));
    }

    /** Says whether the game has so few steps that these are all. */
    private boolean listAll(RuleMachine machine, Budget budget) {
        List<Set<Struct>> states = new ArrayList<>(List.of(machine.initialState()));
        Set<Set<Struct>> seen = new HashSet<>(states);
        for (int i = 0; i < states.size(); i++) {
            Position position = machine.inspect(states.get(i));
            if (steps.size() + position.jointCount() > MAX_MOVES) {
                return false;
            }
            for (List<Struct> joint : position.jointMoves()) {
                budget.spend(1000);
                steps.add(new Step(states.get(i), joint));
                Optional.of(machine.next(states.get(i), joint))
                        .filter(seen::add)
                        .ifPresent(states::add);
            }
        }
        return true;
    }

    /** Adds steps from later in play, which a listing that stopped has not reached. */
    private void sample(RuleMachine machine) {
        SplittableRandom random = new SplittableRandom(1);
        for (int[] left = {MAX_MOVES}; left[0] > 0 && !complete; ) {
            Playout.run(machine, random, MAX_PLAY, step -> {
                if (!step.joint().isEmpty()) {
                    steps.add(new Step(step.state(), step.joint()));
                }
                return --left[0] > 0;
            });
        }
    }
}
