package gdlanalyze.analyses.model.circuit;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.ground.AtomNames;
import gdlanalyze.datalog.gdl.ground.Firings;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * A ground game with further fluents that only watch it: monitors, or the state of a second game. An overlay cannot have those, since
 * it has the inputs of its circuit. Literals are as in an {@link Aig}, but over atoms until {@link #gate} maps them.
 */
public final class Extension {
    private final GroundGame base;
    private final int room;
    private final Budget budget;
    private final SharedRules rules;
    private final int[] literals;
    private final GroundGame.Fluent[] added;
    private int fluents;

    /** With room for so many more fluents. One that is not used stays false. */
    public Extension(GroundGame base, int room, Budget budget) {
        this.base = base;
        this.room = room;
        this.budget = budget;
        this.rules = new SharedRules(base.moveAtom(0) + room, base.firstDerived() + room, budget);
        this.literals = rules.add(
                base, atom -> Aig.literal(atom < base.moveAtom(0) ? atom : atom + room), (atom, literal) -> literal);
        this.added = new GroundGame.Fluent[room];
        Arrays.setAll(
                added,
                i -> new GroundGame.Fluent(Struct.of(Signature.generatedName("monitor", i)), false, GroundGame.FALSE));
    }

    /** The literal for an atom of the game that is extended. */
    public int literal(int atom) {
        return literals[atom];
    }

    /** The literal of a new fluent, which is false until it is defined. */
    public int newFluent() {
        return Aig.literal(base.moveAtom(0) + Objects.checkIndex(fluents++, room));
    }

    public void define(int fluent, Struct term, boolean initial, int next) {
        added[Aig.node(fluent) - base.moveAtom(0)] = new GroundGame.Fluent(term, initial, atom(next));
    }

    /** Defines a new fluent that is false at the start. */
    public void define(int fluent, int next) {
        define(fluent, added[Aig.node(fluent) - base.moveAtom(0)].term(), false, next);
    }

    /** A new fluent that holds just after each move during which the literal is true. */
    public int after(int literal) {
        if (literal == Aig.FALSE) {
            return Aig.FALSE;
        }
        int fluent = newFluent();
        define(fluent, literal);
        return fluent;
    }

    /** See {@link SharedRules#add}. */
    public int[] include(GroundGame other, IntUnaryOperator input, IntBinaryOperator standIn) {
        return rules.add(other, input, standIn);
    }

    /** The literals from this one on are not yet in use. */
    public int firstUnused() {
        return Aig.literal(rules.atoms());
    }

    public boolean readsMoves(int literal) {
        return rules.readsMoves(literal);
    }

    public int and(int... operands) {
        return rules.anyOf(List.of(operands));
    }

    public int or(int... operands) {
        return rules.anyOf(
                Arrays.stream(operands).mapToObj(one -> new int[] {one}).toList());
    }

    public int xor(int one, int other) {
        return rules.anyOf(List.of(new int[] {one, Aig.not(other)}, new int[] {Aig.not(one), other}));
    }

    /** It has the plays of the game that is extended. */
    public Circuit compile() {
        IntUnaryOperator number = atom -> atom(literals[atom]);
        AtomNames names = base.names().renumbered(number);
        return CircuitCompiler.compile(
                new GroundGame(
                        base.roles(),
                        Stream.concat(
                                        base.fluents().stream()
                                                .map(one -> new GroundGame.Fluent(
                                                        one.term(), one.initial(), number.applyAsInt(one.next()))),
                                        Arrays.stream(added))
                                .toList(),
                        base.constantFluents(),
                        base.moves().stream()
                                .map(one -> new GroundGame.Move(one.role(), one.term(), number.applyAsInt(one.legal())))
                                .toList(),
                        base.goals().stream()
                                .map(one -> new GroundGame.Goal(one.role(), one.value(), number.applyAsInt(one.atom())))
                                .toList(),
                        number.applyAsInt(base.terminal()),
                        Map.of(),
                        rules.finish(),
                        new Firings(),
                        names),
                budget);
    }

    /** The literal of the compiled circuit for one of an extension. */
    public static int gate(Circuit compiled, int literal) {
        return compiled.atoms()[Aig.node(literal)] ^ (literal & 1);
    }

    private int atom(int literal) {
        int positive = literal > Aig.TRUE && Aig.isNegated(literal) ? and(literal) : literal;
        return positive == Aig.TRUE ? GroundGame.TRUE : Aig.node(positive);
    }
}
