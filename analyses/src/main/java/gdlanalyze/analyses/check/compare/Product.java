package gdlanalyze.analyses.check.compare;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Extension;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.wellfounded.GroundRules;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two ground games that make the same moves, under speculative reduction: the new one reads the old one's signal wherever the two are
 * guessed to correspond. Up to the first state in which {@code wrongGuess} holds, that changes nothing. So if play reaches neither that
 * nor {@code differs}, the games play the same.
 */
final class Product {
    private static final int MONITORS = 2;

    private final GroundGame older;
    private final GroundGame newer;
    private final Extension both;
    private final IntArrayList wrong = new IntArrayList();
    private final int[] literals;
    private final int differs;
    private final int wrongGuess;
    private final Lazy<Circuit> circuit;

    Product(GroundGame older, GroundGame newer, Correspondence guess, Likeness likeness, Budget budget) {
        this.older = older;
        this.newer = newer;
        List<Integer> unmatched = IntStream.range(0, newer.fluents().size())
                .filter(fluent -> partner(fluent, guess).isEmpty())
                .boxed()
                .toList();
        this.both = new Extension(older, unmatched.size() + MONITORS, budget);
        int[] inputs = new int[newer.firstDerived()];
        IntStream.range(0, newer.fluents().size())
                .forEach(fluent -> inputs[newer.fluentAtom(fluent)] =
                        partner(fluent, guess).map(this::ofOld).orElseGet(both::newFluent));
        Map<Struct, Integer> moves = new HashMap<>();
        IntStream.range(0, older.moves().size())
                .forEach(move -> moves.put(key(older.moves().get(move)), older.moveAtom(move)));
        IntStream.range(0, newer.moves().size())
                .forEach(move -> inputs[newer.moveAtom(move)] =
                        both.literal(moves.getOrDefault(key(newer.moves().get(move)), GroundGame.FALSE)));
        int firstNew = both.firstUnused();
        this.literals = both.include(
                newer,
                atom -> inputs[atom],
                (atom, own) ->
                        own < firstNew ? own : standIn(own, guess.literals().get(atom)));
        IntArrayList wrongNext = new IntArrayList();
        for (int fluent = 0; fluent < newer.fluents().size(); fluent++) {
            GroundGame.Fluent own = newer.fluents().get(fluent);
            int holds = inputs[newer.fluentAtom(fluent)];
            partner(fluent, guess)
                    .ifPresentOrElse(
                            old -> wrongNext.add(both.xor(
                                    literals[own.next()],
                                    both.literal(fluentOf(old).next()) ^ (old & 1))),
                            () -> both.define(
                                    holds, Struct.of("new", own.term()), own.initial(), literals[own.next()]));
        }
        this.wrongGuess = any(
                Arrays.stream(wrong.toArray()).filter(one -> !both.readsMoves(one)),
                IntStream.concat(
                        Arrays.stream(wrong.toArray()).filter(both::readsMoves), Arrays.stream(wrongNext.toArray())));
        this.differs = differs(likeness);
        this.circuit = new Lazy<>(both::compile);
    }

    /** Whether the two have become one by structural hashing alone. */
    boolean isTrivial() {
        return differs == Aig.FALSE && wrongGuess == Aig.FALSE;
    }

    Circuit circuit() {
        return circuit.get();
    }

    /** True in a state in which the games disagree, or did in the move before. */
    int differs() {
        return Extension.gate(circuit(), differs);
    }

    /** The same for two signals that were merged. */
    int wrongGuess() {
        return Extension.gate(circuit(), wrongGuess);
    }

    /** The literal of the circuit for an atom of the old ground game. */
    int oldGate(int atom) {
        return Extension.gate(circuit(), both.literal(atom));
    }

    int newGate(int atom) {
        return Extension.gate(circuit(), literals[atom]);
    }

    /** For an atom of the circuit. */
    boolean readsMoves(int atom) {
        return both.readsMoves(Aig.literal(atom));
    }

    /** Induction starts from the initial state, so only fluents that agree there are merged. */
    private Optional<Integer> partner(int fluent, Correspondence guess) {
        return Optional.ofNullable(guess.literals().get(newer.fluentAtom(fluent)))
                .filter(old -> (fluentOf(old).initial() != GroundRules.isNegative(old))
                        == newer.fluents().get(fluent).initial());
    }

    private GroundGame.Fluent fluentOf(int old) {
        return older.fluents().get(GroundRules.atomOf(old) - GroundGame.FIRST_FLUENT);
    }

    private int ofOld(int literal) {
        return both.literal(GroundRules.atomOf(literal)) ^ (literal & 1);
    }

    /** What is true of a state must not come to depend on the moves. */
    private int standIn(int own, @Nullable Integer old) {
        if (old == null || (both.readsMoves(ofOld(old)) && !both.readsMoves(own))) {
            return own;
        }
        wrong.add(both.xor(own, ofOld(old)));
        return ofOld(old);
    }

    private int differs(Likeness likeness) {
        int terminal = both.literal(older.terminal());
        int legal = disagree(game -> game.moves().stream().map(move -> Map.entry(key(move), move.legal())));
        int goals = disagree(game ->
                game.goals().stream().map(goal -> Map.entry(ofRole(goal.role(), goal.value()), goal.atom())));
        IntStream inState = IntStream.of(
                both.xor(terminal, literals[newer.terminal()]),
                both.and(Aig.not(terminal), legal),
                likeness == Likeness.STATES ? both.or(goals, disagree(Product::fluents)) : both.and(terminal, goals));
        return any(inState, IntStream.of(disagree(game -> game.watched().entrySet().stream())));
    }

    private int any(IntStream inState, IntStream inMove) {
        return both.or(both.or(inState.toArray()), both.after(both.or(inMove.toArray())));
    }

    /** True if the atoms of some name differ. A game that lacks the name has false for it. */
    private int disagree(Function<GroundGame, Stream<Map.Entry<Struct, Integer>>> named) {
        Map<Struct, Integer> xors = new LinkedHashMap<>();
        named.apply(older).forEach(one -> xors.put(one.getKey(), both.literal(one.getValue())));
        named.apply(newer).forEach(one -> xors.merge(one.getKey(), literals[one.getValue()], both::xor));
        return both.or(xors.values().stream().mapToInt(Integer::intValue).toArray());
    }

    private static Stream<Map.Entry<Struct, Integer>> fluents(GroundGame game) {
        return Stream.concat(
                game.constantFluents().stream().map(term -> Map.entry(term, GroundGame.TRUE)),
                IntStream.range(0, game.fluents().size())
                        .mapToObj(fluent -> Map.entry(game.fluents().get(fluent).term(), game.fluentAtom(fluent))));
    }

    private static Struct key(GroundGame.Move move) {
        return ofRole(move.role(), move.term());
    }

    private static Struct ofRole(int role, Struct term) {
        return Struct.of(String.valueOf(role), term);
    }
}
