package gdlanalyze.analyses.play.machine;

import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The numbers of a game's fluents and moves. Those of a circuit are fixed. On the rules, each gets its number when it is first met, so
 * every method may be called from any thread.
 */
public final class Numbering {
    /** The same term is another move for another role. */
    public record Move(int role, Struct term) {}

    private final List<Struct> constant;
    private final List<Struct> fluents = new ArrayList<>();
    private final List<Move> moves = new ArrayList<>();
    private final Map<Struct, Integer> fluentNumbers = new HashMap<>();
    private final Map<Move, Integer> moveNumbers = new HashMap<>();

    /** With no numbers yet. */
    Numbering() {
        this.constant = List.of();
    }

    Numbering(GroundGame game) {
        this.constant = game.constantFluents();
        game.fluents().forEach(fluent -> addFluent(fluent.term()));
        game.moves().forEach(move -> addMove(move.role(), move.term()));
    }

    private int addFluent(Struct term) {
        return number(term, fluents, fluentNumbers);
    }

    synchronized int addMove(int role, Struct term) {
        return number(new Move(role, term), moves, moveNumbers);
    }

    private static <T> int number(T item, List<T> items, Map<T, Integer> numbers) {
        return numbers.computeIfAbsent(item, unused -> {
            items.add(item);
            return items.size() - 1;
        });
    }

    /** How many moves have a number so far. */
    public synchronized int moves() {
        return moves.size();
    }

    public synchronized Move move(int number) {
        return moves.get(number);
    }

    /** None for a move that is never legal, or on the rules, one that has not been legal yet. */
    public synchronized OptionalInt findMove(int role, Struct term) {
        Integer number = moveNumbers.get(new Move(role, term));
        return number == null ? OptionalInt.empty() : OptionalInt.of(number);
    }

    public synchronized Struct fluent(int number) {
        return fluents.get(number);
    }

    /** None for a fluent that never changes. */
    public synchronized OptionalInt findFluent(Struct term) {
        Integer number = fluentNumbers.get(term);
        return number == null ? OptionalInt.empty() : OptionalInt.of(number);
    }

    /** For a game on the rules: a fluent that is new gets a number. */
    synchronized long[] pack(Set<Struct> state) {
        BitSet bits = new BitSet();
        state.forEach(fluent -> bits.set(addFluent(fluent)));
        return bits.toLongArray();
    }

    /** All fluents of a packed state, with those that hold in every state. */
    public synchronized Set<Struct> unpack(long[] state) {
        Set<Struct> held = new HashSet<>(constant);
        BitSet.valueOf(state).stream().forEach(fluent -> held.add(fluents.get(fluent)));
        return held;
    }
}
