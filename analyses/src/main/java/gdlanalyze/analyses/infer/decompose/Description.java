package gdlanalyze.analyses.infer.decompose;

import gdlanalyze.analyses.check.inquiry.Snapshot;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts a split into the terms of the game. */
final class Description {
    private final Split split;
    private final Circuit circuit;
    private final Experiments experiments;

    Description(Split split, Experiments experiments) {
        this.split = split;
        this.circuit = split.circuit();
        this.experiments = experiments;
    }

    Decomposition decomposition() {
        List<BitSet> goals = IntStream.range(0, circuit.roles())
                .mapToObj(role -> influences(goalsOf(role).toArray()))
                .toList();
        BitSet ending = influences(circuit.terminal());
        List<Decomposition.Subgame> subgames = new ArrayList<>();
        for (BitSet part : split.parts()) {
            int index = subgames.size();
            subgames.add(new Decomposition.Subgame(
                    terms(part),
                    moves(index),
                    IntStream.range(0, goals.size())
                            .filter(role -> goals.get(role).intersects(part))
                            .boxed()
                            .toList(),
                    ending.intersects(part),
                    branching(index)));
        }
        Set<Struct> active = IntStream.range(0, circuit.moves())
                .filter(move -> !split.isIdle(move))
                .mapToObj(this::term)
                .collect(Collectors.toSet());
        return new Decomposition(
                split.kind(),
                TermOrder.sorted(
                        Stream.concat(terms(split.shared()).stream(), circuit.game().constantFluents().stream())
                                .toList()),
                subgames,
                IntStream.range(0, circuit.moves())
                        .mapToObj(this::term)
                        .filter(move -> !active.contains(move))
                        .distinct()
                        .toList(),
                split.evidence(),
                combination(circuit.terminal()),
                IntStream.range(0, circuit.roles())
                        .mapToObj(role -> combination(bestGoal(role)))
                        .toList());
    }

    /** Unless the parts are proved independent, one may also matter by what it makes legal in another. */
    private BitSet influences(int... literals) {
        BitSet found = circuit.influences(literals);
        for (int known = 0; !split.evidence().isProved() && known < found.cardinality(); ) {
            known = found.cardinality();
            for (int p = 0; p < split.parts().size(); p++) {
                int[] classes = split.classes()[p];
                if (split.parts().get(p).intersects(found)) {
                    found.or(circuit.influences(IntStream.range(0, classes.length)
                            .filter(move -> classes[move] != Split.IDLE)
                            .map(move -> circuit.legal()[move])
                            .toArray()));
                }
            }
        }
        return found;
    }

    private IntStream goalsOf(int role) {
        return Arrays.stream(circuit.goalsOf(role)).map(goal -> circuit.goals()[goal]);
    }

    private int bestGoal(int role) {
        return Arrays.stream(circuit.goalsOf(role))
                .boxed()
                .max(Comparator.comparingInt(goal ->
                        Scores.number(circuit.game().goals().get(goal).value()).orElse(-1)))
                .map(goal -> circuit.goals()[goal])
                .orElse(Aig.FALSE);
    }

    private List<Struct> terms(BitSet fluents) {
        return fluents.stream()
                .mapToObj(f -> circuit.game().fluents().get(f).term())
                .toList();
    }

    private Struct term(int move) {
        return circuit.game().moves().get(move).term();
    }

    /** An argument is hidden if moves that differ only there, and in others hidden, always do the same to the part. */
    private List<Struct> moves(int part) {
        int[] classes = split.classes()[part];
        Map<Signature, List<Integer>> byName = IntStream.range(0, classes.length)
                .boxed()
                .collect(
                        Collectors.groupingBy(move -> term(move).signature(), LinkedHashMap::new, Collectors.toList()));
        Set<Struct> shown = new LinkedHashSet<>();
        byName.forEach((name, moves) -> {
            BitSet hidden = new BitSet();
            for (int i = 0; i < name.arity() && split.kind() == Decomposition.Kind.PARALLEL; i++) {
                int argument = i;
                hidden.set(i);
                Map<Struct, Integer> classOf = new HashMap<>();
                boolean varies = moves.stream()
                                .map(move -> term(move).arg(argument))
                                .distinct()
                                .count()
                        > 1;
                hidden.set(
                        i,
                        varies
                                && moves.stream()
                                        .allMatch(move -> classes[move]
                                                == classOf.computeIfAbsent(
                                                        Struct.of(
                                                                String.valueOf(circuit.roleOf(move)),
                                                                masked(term(move), hidden)),
                                                        unused -> classes[move])));
            }
            moves.stream()
                    .filter(move -> classes[move] != Split.IDLE)
                    .forEach(move -> shown.add(masked(term(move), hidden)));
        });
        return List.copyOf(shown);
    }

    private static Struct masked(Struct move, BitSet hidden) {
        return new Struct(
                move.name(),
                IntStream.range(0, move.arity())
                        .mapToObj(i -> hidden.get(i) ? new Variable("?" + (i + 1)) : move.arg(i))
                        .toList());
    }

    private double branching(int part) {
        if (experiments.samples.isEmpty()) {
            return 1;
        }
        Snapshot sample = experiments.samples.get(0);
        BitParallelEvaluator lanes = experiments.enter(sample);
        int[] classes = split.classes()[part];
        boolean passes = split.kind() == Decomposition.Kind.PARALLEL;
        return IntStream.range(0, 64)
                .filter(lane -> (sample.moving(0) >>> lane & 1) != 0)
                .mapToDouble(lane -> {
                    List<Set<Integer>> legal = IntStream.range(0, circuit.roles())
                            .mapToObj(role -> IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                                    .filter(move -> lanes.isTrue(circuit.legal()[move], lane)
                                            && (passes || classes[move] != Split.IDLE))
                                    .mapToObj(move -> classes[move])
                                    .collect(Collectors.toSet()))
                            .toList();
                    return legal.stream()
                            .filter(options -> !options.isEmpty())
                            .mapToDouble(Set::size)
                            .reduce((a, b) -> a * b)
                            .orElse(0);
                })
                .filter(width -> width > 0)
                .average()
                .orElse(1);
    }

    private Decomposition.Combination combination(int literal) {
        List<Integer> parts = partsOf(literal);
        Decomposition.Combination.Form form = parts.isEmpty()
                ? Decomposition.Combination.Form.SHARED
                : parts.size() == 1
                        ? Decomposition.Combination.Form.ONE
                        : separates(Aig.not(literal))
                                ? Decomposition.Combination.Form.ANY
                                : separates(literal)
                                        ? Decomposition.Combination.Form.ALL
                                        : Decomposition.Combination.Form.MIXED;
        return new Decomposition.Combination(form, parts);
    }

    /** Whether the literal is a conjunction of conditions on one part each. */
    private boolean separates(int literal) {
        return partsOf(literal).size() < 2
                || (!Aig.isNegated(literal)
                        && !circuit.gates().isFeedback(Aig.node(literal))
                        && Arrays.stream(circuit.gates().operands(Aig.node(literal)))
                                .allMatch(this::separates));
    }

    private List<Integer> partsOf(int literal) {
        BitSet read = circuit.support(literal);
        return IntStream.range(0, split.parts().size())
                .filter(p -> split.parts().get(p).intersects(read))
                .boxed()
                .toList();
    }
}
