package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** In GDL-II, two plays that look the same to a role leave it different legal moves, so it cannot know what it may do. */
public final class UnknowableMove implements PlayRule {

    public static final Check RULE = new Check("unknowable-move", Check.Group.BROKEN_PLAY);
    private static final int WALKS = 40;
    private static final int MAX_STEPS = 100;
    private static final int MAX_WORLDS = 12;
    private static final int TRIES = 8;

    /** A play, and the state that it leads to. */
    private record World(List<List<Struct>> moves, Set<Struct> state) {
        World after(List<Struct> joint, RuleMachine machine) {
            return new World(Stream.concat(moves.stream(), Stream.of(joint)).toList(), machine.next(state, joint));
        }
    }

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        Game game = played.game();
        for (int role = 0; role < game.roles().size() && game.defines(Keywords.SEES); role++) {
            int watcher = role;
            RuleMachine machine = played.machine();
            Budget budget = played.budget(Share.HIDDEN_MOVES);
            machine.charge(budget);
            SplittableRandom random = new SplittableRandom(played.seed());
            List<List<World>> pairs = new ArrayList<>();
            Attempt.run(() -> {
                for (int walk = 0; walk < WALKS && game.isPlayer(watcher); walk++) {
                    walk(
                                    machine,
                                    watcher,
                                    random,
                                    pairs.isEmpty()
                                            ? MAX_STEPS
                                            : pairs.get(0).get(0).moves().size() - 1,
                                    budget)
                            .ifPresent(pair -> pairs.add(0, pair));
                }
            });
            // Sampling rules nothing out, so only legal moves that never change settle it.
            if (pairs.isEmpty() && game.isPlayer(role) && game.isDynamic(Keywords.LEGAL)) {
                played.leaveUnfinished(this);
            }
            pairs.stream()
                    .findFirst()
                    .flatMap(pair -> describe(pair, watcher, context, played))
                    .ifPresent(report);
        }
    }

    /** Follows one play, and beside it some others in which the role does and sees the same. */
    private static Optional<List<World>> walk(
            RuleMachine machine, int role, SplittableRandom random, int steps, Budget budget) {
        List<World> worlds = List.of(new World(List.of(), machine.initialState()));
        for (int step = 0; step < steps; step++) {
            World real = worlds.get(0);
            Optional<List<Struct>> made = Playout.randomMove(machine, real.state(), random);
            if (made.isEmpty()) {
                break;
            }
            List<Struct> seen = machine.percepts(real.state(), made.get(), role);
            Map<Set<Struct>, World> next = new LinkedHashMap<>();
            Consumer<World> keep = world -> next.putIfAbsent(world.state(), world);
            keep.accept(real.after(made.get(), machine));
            for (int i = 0; i < TRIES * worlds.size() && next.size() < MAX_WORLDS; i++) {
                World world = worlds.get(i % worlds.size());
                budget.spend(5000 + 500L * world.state().size());
                Playout.randomMove(machine, world.state(), random)
                        .map(ArrayList::new)
                        .ifPresent(joint -> {
                            joint.set(role, made.get().get(role));
                            if (machine.percepts(world.state(), joint, role).equals(seen)) {
                                keep.accept(world.after(joint, machine));
                            }
                        });
            }
            List<World> going = next.values().stream()
                    .filter(world -> !machine.isTerminal(world.state()))
                    .toList();
            for (World other : going) {
                if (!machine.legalMoves(other.state(), role)
                        .equals(machine.legalMoves(going.get(0).state(), role))) {
                    return Optional.of(List.of(going.get(0), other));
                }
            }
            if (going.isEmpty()) {
                break;
            }
            worlds = going;
        }
        return Optional.empty();
    }

    private static Optional<Finding> describe(List<World> pair, int role, LintContext context, PlayContext played) {
        List<List<Struct>> legal = pair.stream()
                .map(world -> played.machine().legalMoves(world.state(), role))
                .toList();
        int richer = legal.get(1).containsAll(legal.get(0)) ? 1 : 0;
        Struct move = legal.get(richer).stream()
                .filter(one -> !legal.get(1 - richer).contains(one))
                .findFirst()
                .orElseThrow();
        Struct name = played.game().roles().get(role);
        Optional<WitnessValidator.Witness> other =
                played.replay(Play.of(pair.get(1 - richer).moves()));
        return played.replay(Play.of(pair.get(richer).moves()))
                .filter(witness -> other.isPresent())
                .map(witness -> new Finding(
                        RULE.warning(
                                new Places(played).ruleDeriving(Keywords.atom(Keywords.LEGAL, name, move), witness),
                                context.sheet().spell(name) + " does and sees the same in two plays of "
                                        + Places.moves(witness.play().length()) + ", but "
                                        + context.sheet().spell(move)
                                        + " is legal only after the first, so it cannot know its legal moves"),
                        Optional.of(witness),
                        other,
                        List.of(),
                        List.of(),
                        List.of()));
    }
}
