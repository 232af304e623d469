package gdlanalyze.analyses.sat.cases;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.constraint.Addend;
import gdlanalyze.analyses.check.constraint.Condition;
import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.check.constraint.Layer;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.sat.encoding.Sat;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the branches of a question with the rules themselves, in every reachable state of random games. */
class CasesTest {
    private static final int STATES = 12;

    @Test
    void someBranchIsPossibleExactlyIfSomeMoveChangesTheCountThatWay() {
        int[] seen = new int[2];
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            String text = seed < Samples.games().size()
                    ? Samples.read(Samples.games().get(seed))
                    : RandomGames.generate(seed);
            Circuit circuit = Games.circuit(text);
            if (circuit.fluents() > 0) {
                compare(text, circuit, random, seen);
            }
        }
        assertThat(seen[0]).isGreaterThan(200);
        assertThat(seen[1]).isGreaterThan(50);
    }

    private static void compare(String text, Circuit circuit, Random random, int[] seen) {
        IntFunction<int[]> some = count -> random.ints(count, 0, circuit.fluents())
                .distinct()
                .map(circuit::holds)
                .toArray();
        // Any fluents may be named as the turns.
        Cases cases = new Cases(circuit, some.apply(random.nextInt(3)));
        RuleMachine machine = Games.rules(text);
        List<Set<Struct>> states = new ArrayList<>(Games.states(machine));
        Collections.shuffle(states, random);

        for (Set<Struct> state : states.subList(0, Math.min(STATES, states.size()))) {
            List<Addend> addends = List.of(
                    new Addend.Tally(Stream.generate(() -> new Condition(some.apply(2), random.nextBoolean()))
                            .limit(4)
                            .toList()),
                    new Addend.Level(some.apply(3), random.nextBoolean()));
            Count count = new Count(addends, 8);
            Condition kept = Condition.of(some.apply(1));
            boolean rises = machine.inspect(state).jointMoves().stream()
                    .map(joint -> machine.next(state, joint))
                    .anyMatch(next -> holds(kept, circuit, next) == holds(kept, circuit, state)
                            && value(count, circuit, next) > value(count, circuit, state));
            int here = cases.now()
                    .logic()
                    .and(cases.now()
                            .literals(IntStream.range(0, circuit.fluents())
                                    .map(f -> circuit.holds(f) ^ (Circuit.has(circuit.pack(state), f) ? 0 : 1))
                                    .toArray()));
            Sat sat = new Sat(cases.now().logic());
            List<Branch> possible = cases
                    .of(
                            new Event(count.literals(), count::mayRise),
                            new Restriction().and(new Layer.OneWay(List.of(kept)).stays()),
                            Budget.unlimited())
                    .all()
                    .stream()
                    .filter(branch -> sat.isSatisfiable(
                            Budget.unlimited(),
                            here,
                            branch.exact().getAsInt(),
                            branch.legal().getAsInt(),
                            branch.loose()))
                    .toList();
            assertThat(!possible.isEmpty()).as("%s in %s", state, text).isEqualTo(rises);
            seen[rises ? 1 : 0]++;
        }
    }

    private static long value(Count count, Circuit circuit, Set<Struct> state) {
        return count.conditions().stream()
                .filter(condition -> holds(condition, circuit, state))
                .count();
    }

    private static boolean holds(Condition condition, Circuit circuit, Set<Struct> state) {
        long[] packed = circuit.pack(state);
        return Arrays.stream(condition.anyOf()).anyMatch(literal -> Circuit.has(packed, Aig.node(literal) - 1))
                == condition.positive();
    }
}
