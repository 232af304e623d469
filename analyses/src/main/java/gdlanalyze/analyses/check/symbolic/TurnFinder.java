package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Finds the fluents, or else the derived atoms, that say whose turn it is: a group of which just one holds, and whose value makes most moves illegal. */
final class TurnFinder {
    private static final int MAX_TURNS = 12;
    private static final int MAX_DERIVED = 100;
    private static final double LEAST_SHARE = 0.3;

    private TurnFinder() {}

    /** The two halves of that guess; none if no group does much. */
    static List<Candidate> find(Circuit circuit, CandidateInvariants pool, Budget budget) {
        List<List<Candidate>> groups =
                pool.exactlyOne().filter(halves -> size(halves) <= MAX_TURNS).toList();
        Predicate<List<Candidate>> ofFluents =
                halves -> halves.get(0).constraint.breaks().readsFluentsOnly(circuit);
        List<Candidate> plain = best(circuit, groups.stream().filter(ofFluents).toList(), budget);
        return plain.isEmpty()
                ? best(
                        circuit,
                        groups.stream()
                                .filter(ofFluents.negate())
                                .limit(MAX_DERIVED)
                                .toList(),
                        budget)
                : plain;
    }

    private static List<Candidate> best(Circuit circuit, List<List<Candidate>> options, Budget budget) {
        Deque<List<Candidate>> groups = new ArrayDeque<>(options);
        int[] cone = circuit.gates().cone(circuit.legal()).stream().toArray();
        List<Candidate> best = List.of();
        double most = LEAST_SHARE * circuit.moves();
        while (!groups.isEmpty()) {
            List<List<Candidate>> batch = new ArrayList<>();
            // For each literal, the lanes in which it is known to be true. Each lane has one member of one group.
            long[] known = new long[2 * circuit.gates().nodes()];
            for (int lane = 0; !groups.isEmpty() && lane + MAX_TURNS < Long.SIZE; ) {
                batch.add(groups.remove());
                long all = ((1L << size(batch.get(batch.size() - 1))) - 1) << lane;
                for (int literal : batch.get(batch.size() - 1).get(0).constraint.literals()) {
                    known[literal] |= 1L << lane;
                    known[Aig.not(literal)] |= all & ~(1L << lane++);
                }
            }
            budget.spend(propagate(circuit.gates(), cone, known) + 3L * batch.size() * circuit.moves());
            int lane = 0;
            for (List<Candidate> halves : batch) {
                long all = ((1L << size(halves)) - 1) << lane;
                lane += size(halves);
                double illegal = Arrays.stream(circuit.legal())
                                .map(legal -> Long.bitCount(known[Aig.not(legal)] & all))
                                .sum()
                        / (double) size(halves);
                best = illegal > most ? halves : best;
                most = Math.max(most, illegal);
            }
        }
        return best;
    }

    private static int size(List<Candidate> halves) {
        return halves.get(0).constraint.literals().length;
    }

    private static long propagate(Aig gates, int[] cone, long[] known) {
        long work = known.length;
        for (int node : cone) {
            int gate = Aig.literal(node);
            long all = gates.arity(node) > 0 ? -1 : 0;
            for (int i = 0; i < gates.arity(node); i++) {
                all &= known[gates.operand(node, i)];
                known[Aig.not(gate)] |= known[Aig.not(gates.operand(node, i))];
            }
            known[gate] |= all;
            work += 5L * gates.arity(node);
        }
        return work;
    }
}
