package gdlanalyze.analyses.check;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A property as a hardware model checker wants it: latches that start false, gates without loops, and one literal that can
 * become true exactly if the property is violated. The leaves of the gates are the inputs and then the latches.
 *
 * @param next the next value of each latch
 */
public record SafetyProblem(Aig gates, List<String> inputs, List<String> latches, int[] next, int bad) {
    /** The properties that can be put in this form. */
    public static final List<Property> PROPERTIES =
            List.of(Property.PLAYABILITY, Property.TERMINATION, Property.GOALS, Property.DECLARATIONS);

    /**
     * Builds the problem. A fluent that is true at the start is stored negated.
     *
     * @throws LimitReached if the budget ends first
     */
    public static SafetyProblem of(Game game, Signals signals, Property property, Budget budget) {
        Circuit circuit = signals.circuit();
        boolean loops = property == Property.TERMINATION;
        List<String> inputs = new ArrayList<>();
        List<String> latches = new ArrayList<>();
        circuit.game()
                .moves()
                .forEach(move ->
                        inputs.add(Keywords.atom(Keywords.DOES, game.roles().get(move.role()), move.term())
                                .toString()));
        circuit.game()
                .fluents()
                .forEach(fluent -> latches.add(
                        fluent.initial() ? "(not (true " + fluent.term() + "))" : "(true " + fluent.term() + ")"));
        latches.add("play has ended or a move was not legal");
        if (loops) {
            inputs.add("remember this state");
            latches.add("a state is remembered");
            circuit.game().fluents().forEach(fluent -> latches.add("remembered " + fluent.term()));
        }
        Aig gates = new Aig(inputs.size() + latches.size());
        IntUnaryOperator latch = index -> gates.input(inputs.size() + index);
        IntUnaryOperator flip = fluent -> circuit.game().fluents().get(fluent).initial() ? 1 : 0;
        int fluents = circuit.fluents();
        IntUnaryOperator copy = circuit.gates()
                .unrollInto(
                        gates,
                        input -> input < fluents
                                ? latch.applyAsInt(input) ^ flip.applyAsInt(input)
                                : gates.input(input - fluents),
                        budget);

        int[] next = new int[latches.size()];
        Arrays.setAll(
                next,
                index -> index < fluents ? copy.applyAsInt(circuit.next()[index]) ^ flip.applyAsInt(index) : Aig.FALSE);
        int spoilt = latch.applyAsInt(fluents);
        next[fluents] = gates.or(spoilt, copy.applyAsInt(circuit.terminal()), illegal(circuit, gates, copy));
        int shown = loops
                ? returns(gates, fluents, gates.input(inputs.size() - 1), latch, next)
                : violation(signals, property, game, gates, copy);
        return new SafetyProblem(gates, inputs, latches, next, gates.and(Aig.not(spoilt), shown));
    }

    private static int illegal(Circuit circuit, Aig gates, IntUnaryOperator copy) {
        IntArrayList faults = new IntArrayList();
        for (int role = 0; role < circuit.roles(); role++) {
            int[] made = IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                    .map(gates::input)
                    .toArray();
            faults.add(Aig.not(gates.or(made)), gates.atLeastTwo(made));
        }
        for (int move = 0; move < circuit.moves(); move++) {
            faults.add(gates.and(gates.input(move), Aig.not(copy.applyAsInt(circuit.legal()[move]))));
        }
        return gates.or(faults.toArray());
    }

    /** An endless play is one that can return to a state that was remembered on the way. */
    private static int returns(Aig gates, int fluents, int remember, IntUnaryOperator latch, int[] next) {
        int remembered = latch.applyAsInt(fluents + 1);
        next[fluents + 1] = gates.or(remembered, remember);
        IntArrayList same = IntArrayList.from(remembered);
        for (int fluent = 0; fluent < fluents; fluent++) {
            int now = latch.applyAsInt(fluent);
            int then = latch.applyAsInt(fluents + 2 + fluent);
            next[fluents + 2 + fluent] = gates.or(gates.and(remembered, then), gates.and(Aig.not(remembered), now));
            same.add(gates.or(now, Aig.not(then)), gates.or(Aig.not(now), then));
        }
        return gates.and(same.toArray());
    }

    private static int violation(Signals signals, Property property, Game game, Aig gates, IntUnaryOperator copy) {
        IntArrayList shown = new IntArrayList();
        for (Target target : property.violations()) {
            Integer literal = signals.literals().get(target);
            if (literal == null) {
                throw game.isDynamic(Keywords.BASE) || game.isDynamic(Keywords.INPUT)
                        ? new Refusal("the declarations depend on the state")
                        : new LimitReached(new Stop(Stop.Kind.WORK, "the declarations were too costly to evaluate"));
            }
            shown.add(copy.applyAsInt(literal));
        }
        return gates.or(shown.toArray());
    }
}
