package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The one loop of random play on a {@link StateMachine}. The circuit's own, for many plays at once, is {@code PlayoutBatch}. */
public final class Playout {
    /**
     * A state, and what is done there.
     *
     * @param earlier the joint moves that led to it; the list grows as play goes on
     * @param legal for each role; none in a terminal state
     * @param joint empty in the last state of the play
     */
    public record Step(
            List<List<Struct>> earlier,
            Set<Struct> state,
            boolean terminal,
            List<List<Struct>> legal,
            List<Struct> joint) {
        /** The moves so far, with the one made here. */
        public Play play() {
            return Play.of(Stream.concat(earlier.stream(), Stream.of(joint).filter(moves -> !moves.isEmpty()))
                    .toList());
        }

        /** The work of storing and comparing its state, which grows with the terms. */
        public long work() {
            long[] symbols = {0};
            state.forEach(fluent -> fluent.forEachPart(part -> symbols[0]++));
            return 3000 + 500 * symbols[0];
        }

        /** Whether the rules, and not the limit on its length, end the play here. */
        public boolean stops() {
            return terminal || legal.stream().anyMatch(List::isEmpty);
        }
    }

    /** Picks a role's move, after so many joint moves, from its legal ones. */
    @FunctionalInterface
    public interface Chooser {
        Struct choose(int step, int role, List<Struct> legal);

        static Chooser of(RandomGenerator random) {
            return (step, role, legal) -> legal.get(random.nextInt(legal.size()));
        }
    }

    private Playout() {}

    /** Makes up to {@code most} joint moves. Says whether {@code goOn} has allowed every step, the last included. */
    public static boolean run(StateMachine machine, RandomGenerator random, int most, Predicate<Step> goOn) {
        return run(machine, Chooser.of(random), most, goOn);
    }

    /** The same, with moves that need not be random. */
    public static boolean run(StateMachine machine, Chooser chooser, int most, Predicate<Step> goOn) {
        List<List<Struct>> moves = new ArrayList<>();
        for (Set<Struct> state = machine.initialState(); ; ) {
            Step step = step(machine, chooser, Collections.unmodifiableList(moves), state, moves.size() < most);
            if (!goOn.test(step)) {
                return false;
            }
            if (step.joint().isEmpty()) {
                return true;
            }
            state = machine.next(state, step.joint());
            moves.add(step.joint());
        }
    }

    /** A random legal joint move; none where play stops. */
    public static Optional<List<Struct>> randomMove(StateMachine machine, Set<Struct> state, RandomGenerator random) {
        return Optional.of(step(machine, Chooser.of(random), List.of(), state, true)
                        .joint())
                .filter(joint -> !joint.isEmpty());
    }

    private static Step step(
            StateMachine machine, Chooser chooser, List<List<Struct>> earlier, Set<Struct> state, boolean mayMove) {
        boolean terminal = machine.isTerminal(state);
        List<List<Struct>> legal = IntStream.range(0, terminal ? 0 : machine.roles())
                .mapToObj(role -> machine.legalMoves(state, role))
                .toList();
        List<Struct> joint = mayMove && legal.stream().noneMatch(List::isEmpty)
                ? IntStream.range(0, legal.size())
                        .mapToObj(role -> chooser.choose(earlier.size(), role, legal.get(role)))
                        .toList()
                : List.of();
        return new Step(earlier, state, terminal, legal, joint);
    }
}
