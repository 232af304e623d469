package gdlanalyze.analyses.infer.structure;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.inquiry.Agenda;
import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.inquiry.Snapshot;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Miter;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tries renamings on sampled states, and confirms those that pass by comparing the circuit with its renamed copy. */
public final class SymmetrySearch {
    private static final int MAX_CANDIDATES = 20_000;
    private static final int MAX_GROUP_CELLS = 4_000_000;
    private static final int BATCHES = 6;

    private final Inquiry inquiry;
    private final Circuit circuit;
    private final List<Struct> roles;
    private final List<Struct> inputs = new ArrayList<>();
    private final Map<Struct, Integer> numbers = new HashMap<>();
    private final List<Snapshot> samples;
    private final int[] outputs;
    private final Schedule schedule;
    private final BitParallelEvaluator plain;
    private final BitParallelEvaluator renamed;

    private final Percepts percepts;

    private SymmetrySearch(Inquiry inquiry, Game game, Budget budget) {
        this.inquiry = inquiry;
        this.circuit = inquiry.circuit();
        this.roles = game.roles();
        this.percepts = new Percepts(game, Share.PERCEPTS.of(budget));
        circuit.game().fluents().forEach(fluent -> inputs.add(Keywords.atom(Keywords.TRUE, fluent.term())));
        circuit.game()
                .moves()
                .forEach(move -> inputs.add(Keywords.atom(Keywords.DOES, roles.get(move.role()), move.term())));
        inputs.forEach(input -> numbers.put(input, numbers.size()));
        this.samples = Snapshot.take(inquiry, BATCHES, budget);
        this.outputs = IntStream.concat(
                        Arrays.stream(circuit.stateOutputs(circuit.goals())), Arrays.stream(circuit.next()))
                .toArray();
        this.schedule = Schedule.of(circuit.gates(), outputs);
        this.plain = new BitParallelEvaluator(circuit);
        this.renamed = new BitParallelEvaluator(circuit);
    }

    /** Those that the budget allows to find. */
    public static Symmetries find(Inquiry inquiry, Game game, Sorts sorts, Budget budget) {
        return Attempt.of(() -> {
                    SymmetrySearch search = new SymmetrySearch(inquiry, game, Share.SYMMETRY_SAMPLE.of(budget));
                    return search.confirm(search.plausible(sorts, Share.RENAMINGS.of(budget)), budget);
                })
                .result()
                .orElse(new Symmetries(List.of(), 1));
    }

    private List<Symmetries.Symmetry> plausible(Sorts sorts, Budget budget) {
        List<Symmetries.Symmetry> found = new ArrayList<>();
        Set<IntArrayList> group = new HashSet<>(group(found));
        Attempt.run(() -> Renaming.candidates(sorts)
                .limit(samples.isEmpty() ? 0 : MAX_CANDIDATES)
                .forEach(renaming -> permutation(renaming, budget)
                        .filter(symmetry -> !group.contains(IntArrayList.from(symmetry.inputs()))
                                && passes(symmetry, budget)
                                && percepts.areKeptBy(symmetry, budget))
                        .ifPresent(symmetry -> {
                            Set<IntArrayList> larger = group(Stream.concat(found.stream(), Stream.of(symmetry))
                                    .toList());
                            budget.spend(20L
                                    * inputs.size()
                                    * (larger.isEmpty() ? MAX_GROUP_CELLS / inputs.size() : larger.size())
                                    * (found.size() + 1));
                            if (!larger.isEmpty()) {
                                found.add(symmetry);
                                group.addAll(larger);
                            }
                        })));
        return found;
    }

    private Set<IntArrayList> group(List<Symmetries.Symmetry> generators) {
        return Symmetries.closure(
                generators.stream().map(Symmetries.Symmetry::inputs).toList(),
                inputs.size(),
                Math.max(8, MAX_GROUP_CELLS / Math.max(200, inputs.size())));
    }

    /** The renaming on the circuit's inputs, if it permutes them and keeps the initial state. */
    private Optional<Symmetries.Symmetry> permutation(Renaming renaming, Budget budget) {
        int[] images = new int[inputs.size()];
        BitSet hit = new BitSet();
        Map<Struct, Struct> fluents = new LinkedHashMap<>();
        Map<Struct, Struct> moves = new LinkedHashMap<>();
        for (int i = 0; i < images.length; i++) {
            budget.spend(renaming.exchanged().isEmpty() ? 300 : 3000);
            Struct input = inputs.get(i);
            Struct last = (Struct) input.arg(input.arity() - 1);
            Struct image = i < circuit.fluents()
                    ? Keywords.atom(Keywords.TRUE, renaming.apply(last, Slot.FLUENT))
                    : Keywords.atom(
                            Keywords.DOES,
                            renaming.apply((Struct) input.arg(0), Slot.ROLE),
                            renaming.apply(last, Slot.MOVE));
            images[i] = numbers.getOrDefault(image, -1);
            if (images[i] < 0
                    || hit.get(images[i])
                    || (i < circuit.fluents() && isInitial(i) != isInitial(images[i]))) {
                return Optional.empty();
            }
            hit.set(images[i]);
            if (images[i] != i && i < circuit.fluents()) {
                fluents.put(last, (Struct) image.arg(0));
            } else if (images[i] != i) {
                moves.put(input, image);
            }
        }
        Set<Struct> constant = new HashSet<>(circuit.game().constantFluents());
        if (!constant.stream().allMatch(fluent -> constant.contains(renaming.apply(fluent, Slot.FLUENT)))) {
            return Optional.empty();
        }
        int[] ofRoles = roles.stream()
                .mapToInt(role -> roles.indexOf(renaming.apply(role, Slot.ROLE)))
                .toArray();
        boolean keepsChance = IntStream.range(0, ofRoles.length)
                .allMatch(role -> ofRoles[role] == role
                        || (ofRoles[role] >= 0 && !roles.get(role).equals(Keywords.RANDOM)));
        return Optional.of(new Symmetries.Symmetry(
                        renaming.description(),
                        images,
                        ofRoles,
                        fluents,
                        moves,
                        new Evidence.Observed(Snapshot.moves(samples))))
                .filter(unused -> keepsChance);
    }

    private boolean isInitial(int fluent) {
        return circuit.game().fluents().get(fluent).initial();
    }

    /** Visits each output of the circuit with its image, and the literal under which the two must agree. */
    private void forEachPair(Symmetries.Symmetry symmetry, Pairs visitor) {
        int[] images = symmetry.inputs();
        visitor.visit(circuit.terminal(), circuit.terminal(), Aig.TRUE, false);
        for (int goal = 0; goal < circuit.goals().length; goal++) {
            GroundGame.Goal given = circuit.game().goals().get(goal);
            int image = Arrays.stream(circuit.goalsOf(symmetry.roles()[given.role()]))
                    .filter(other -> circuit.game().goals().get(other).value().equals(given.value()))
                    .map(other -> circuit.goals()[other])
                    .findFirst()
                    .orElse(Aig.FALSE);
            visitor.visit(circuit.goals()[goal], image, circuit.terminal(), false);
        }
        for (int move = 0; move < circuit.moves(); move++) {
            visitor.visit(
                    circuit.legal()[move],
                    circuit.legal()[images[circuit.fluents() + move] - circuit.fluents()],
                    Aig.not(circuit.terminal()),
                    false);
        }
        for (int fluent = 0; fluent < circuit.fluents(); fluent++) {
            visitor.visit(circuit.next()[fluent], circuit.next()[images[fluent]], Aig.TRUE, true);
        }
    }

    /** Hears of an output and its image. */
    @FunctionalInterface
    private interface Pairs {
        void visit(int output, int image, int when, boolean inMove);
    }

    private boolean passes(Symmetries.Symmetry symmetry, Budget budget) {
        long[] differ = {0};
        for (int s = 0; s < samples.size() && differ[0] == 0; s++) {
            Snapshot sample = samples.get(s);
            sample.load(plain);
            for (int at = 0; at < inputs.size() * BitParallelEvaluator.WORDS; at++) {
                renamed.setFluent(
                        symmetry.inputs()[at / BitParallelEvaluator.WORDS],
                        at % BitParallelEvaluator.WORDS,
                        sample.fluent(at / BitParallelEvaluator.WORDS, at % BitParallelEvaluator.WORDS));
            }
            budget.spend(plain.run(schedule) + renamed.run(schedule) + 40L * inputs.size());
            forEachPair(symmetry, (output, image, when, inMove) -> {
                for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                    differ[0] |= (plain.get(output, word) ^ renamed.get(image, word))
                            & (inMove ? sample.moving(word) : plain.get(when, word));
                }
            });
        }
        return differ[0] == 0;
    }

    /** The initial state is its own image. So if each reachable state behaves as its image does, the two play alike for ever. */
    private Symmetries confirm(List<Symmetries.Symmetry> candidates, Budget budget) {
        Aig gates = circuit.gates();
        Agenda agenda = new Agenda(inquiry);
        List<List<Supplier<Answer>>> asked = new ArrayList<>();

        Attempt.run(() -> candidates.forEach(symmetry -> {
            int[] source = new int[inputs.size()];
            IntStream.range(0, source.length).forEach(input -> source[symmetry.inputs()[input]] = input);
            Miter miter = new Miter(
                    circuit, circuit, outputs, input -> gates.input(source[input]), Share.SYMMETRY_MITER.of(budget));
            forEachPair(symmetry, miter::compare);
            asked.add(List.of(
                    agenda.ask(Obligation.ofState(miter.differsInState())),
                    agenda.ask(Obligation.ofMove(miter.differsInMove()))));
        }));
        agenda.settle(budget);
        List<Symmetries.Symmetry> kept = new ArrayList<>();
        for (int i = 0; i < candidates.size(); i++) {
            Answer[] answers = i < asked.size()
                    ? asked.get(i).stream().map(Supplier::get).toArray(Answer[]::new)
                    : new Answer[] {new Answer.Open(Snapshot.moves(samples))};
            Symmetries.Symmetry one = candidates.get(i);
            if (Arrays.stream(answers).noneMatch(Answer::occurs)) {
                kept.add(new Symmetries.Symmetry(
                        one.description(),
                        one.inputs(),
                        one.roles(),
                        one.fluents(),
                        one.moves(),
                        Evidence.that(answers).and(percepts.evidence())));
            }
        }
        return new Symmetries(List.copyOf(kept), group(kept).size());
    }
}
