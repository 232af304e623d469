package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.kernel.Move.Event;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.SatSolver;
import gdlanalyze.datalog.budget.Budget;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Checks proofs about one circuit. A later proof may use the invariants and lemmas of those that passed. */
public final class Kernel {
    private final Circuit circuit;
    private final Supplier<SatSolver> solvers;
    private final Formulas formulas = new Formulas();
    final Meaning meaning = new Meaning(formulas);
    final Tseitin solver;
    final Frame now;
    private final BitParallelEvaluator start;
    final Map<Integer, Proof.Constraint> proved = new LinkedHashMap<>();
    final IdentityHashMap<Proof.Constraint, Integer> encoded = new IdentityHashMap<>();
    private final Map<IntArrayList, CaseSplit> splits = new HashMap<>();

    public Kernel(Circuit circuit, Supplier<SatSolver> solvers) {
        this.circuit = circuit;
        this.solvers = solvers;
        this.solver = new Tseitin(formulas, solvers);
        this.now = new Frame(formulas, circuit, true, node -> Frame.OPEN);
        this.start = BitParallelEvaluator.inInitialState(
                circuit, Formulas.each(circuit.gates().nodes(), Aig::literal));
    }

    /** A kernel for another overlay on the same circuit. It knows what this one has proved about the gates that they share. */
    public Kernel forOverlay(Circuit overlay) {
        Kernel other = new Kernel(overlay, solvers);
        int shared = Aig.literal(overlay.sharedNodes(circuit));
        other.proved.putAll(proved);
        other.proved.values().removeIf(fact -> Arrays.stream(fact.literals()).anyMatch(literal -> literal >= shared));
        return other;
    }

    public boolean hasProved(int id) {
        return proved.containsKey(id);
    }

    /** A test of the proof, which goes on where a budget stopped it. If it passes, the kernel keeps its invariants. */
    public Predicate<Budget> check(Proof proof) {
        Facts facts = new Facts(this);
        Deque<BooleanSupplier> steps = new ArrayDeque<>();
        Supplier<CaseSplit> cases = () ->
                splits.computeIfAbsent(IntArrayList.from(proof.turns()), turns -> new CaseSplit(now, turns.toArray()));
        BiConsumer<Event, Proof.Split> exclude =
                (event, split) -> steps.add(() -> cases.get().excludes(event, split, facts));
        steps.add(() -> isOfStates(proof.turns()));
        for (Proof.Invariant invariant : proof.invariants()) {
            steps.add(() -> isOfStates(invariant.constraint().literals())
                    && meaning.holds(invariant.constraint(), this::initially) == Aig.TRUE);
            facts.all.put(invariant.id(), invariant.constraint());
        }
        proof.lemmas().forEach(lemma -> steps.add(() -> facts.admit(lemma)));
        for (Proof.Invariant invariant : proof.invariants()) {
            Proof.Constraint kept = invariant.constraint();
            exclude.accept(new Event(kept.literals(), move -> meaning.breaks(kept, move), null), invariant.split());
        }
        if (proof.conclusion() instanceof Proof.Never never) {
            steps.add(() -> isNever(never, facts));
        } else if (proof.conclusion() instanceof Proof.NoMove none) {
            int[] reads = none.pairs().stream().mapToInt(pair -> pair[1]).toArray();
            exclude.accept(new Event(reads, move -> meaning.leads(none.pairs(), move), null), none.split());
        } else {
            addDescent((Proof.Ends) proof.conclusion(), facts, steps, exclude);
        }
        return budget -> {
            formulas.budget = budget;
            for (; !steps.isEmpty(); steps.remove()) {
                if (!steps.element().getAsBoolean()) {
                    return false;
                }
            }
            proved.putAll(facts.all);
            return true;
        };
    }

    /** If a proof of this conclusion passes, no play has more moves. */
    public BigInteger maxMoves(Proof.Ends ends) {
        formulas.budget = Budget.unlimited();
        BigInteger changes = BigInteger.ZERO;
        for (int layer = 0; layer < ends.layers().size(); layer++) {
            List<Proof.Sum> sums = sums(ends.layers().subList(layer, layer + 1));
            long size = sums.stream().mapToLong(Proof.Sum::size).sum();
            long value = meaning.value(sums, this::initially);
            // Each change lowers a total: the layers read as digits or, if steady, weighed n, ..., 2, 1.
            changes = ends.steady().isEmpty()
                    ? changes.multiply(BigInteger.valueOf(size + 1)).add(BigInteger.valueOf(value))
                    : changes.add(BigInteger.valueOf(value * (ends.layers().size() - layer)));
        }
        return changes.add(BigInteger.ONE)
                .multiply(BigInteger.valueOf(ends.stride()))
                .subtract(BigInteger.ONE);
    }

    /** Not in the first {@code depth} states of a play, and not after that many in which it is false. */
    private boolean isNever(Proof.Never never, Facts facts) {
        Frame early = now.with(fluent -> initially(circuit.holds(fluent)));
        Frame late = now;
        int played = Aig.TRUE;
        int clean = Aig.TRUE;
        for (int step = 0; step < never.depth(); step++) {
            if (!solver.refutes(played, early.of(never.literal()))) {
                return false;
            }
            played = formulas.and(played, early.plays());
            clean = formulas.and(clean, late.plays(), Aig.not(late.of(never.literal())));
            early = early.with(early::next);
            late = late.with(late::next);
        }
        return facts.refute(formulas.and(clean, late.of(never.literal())), never.premises());
    }

    private void addDescent(
            Proof.Ends ends, Facts facts, Deque<BooleanSupplier> steps, BiConsumer<Event, Proof.Split> exclude) {
        List<Proof.Sum> sums = sums(ends.layers());
        steps.add(() -> isOfStates(literals(sums)));
        Event unsteady = new Event(literals(sums), move -> meaning.gainsTwo(sums, move), null);
        ends.steady().forEach(split -> exclude.accept(unsteady, split));
        Event frozen = null;
        for (List<Proof.Measure> layer : ends.layers()) {
            for (Proof.Measure one : layer) {
                Proof.Sum sum = one.sum();
                exclude.accept(new Event(sum.literals(), move -> meaning.mayRise(sum, move), frozen), one.split());
            }
            List<Proof.Sum> own = sums(List.of(layer));
            frozen = new Event(literals(own), move -> meaning.mayStay(own, move), frozen);
        }
        Event stall = new Event(new int[0], move -> Aig.TRUE, frozen);
        if (ends.stride() == 1) {
            exclude.accept(stall, ends.progress());
        } else {
            IntArrayList premises = new IntArrayList();
            ends.progress().cases().forEach(one -> premises.add(one.premises()));
            steps.add(() -> facts.refute(stalls(stall, sums, ends.stride()), premises.toArray()));
        }
    }

    /** So many moves in a row change no sum. A fluent that is a whole sum thus keeps its value, and so its formula. */
    private int stalls(Event stall, List<Proof.Sum> sums, int moves) {
        IntHashSet kept = IntHashSet.from(
                literals(sums.stream().filter(sum -> sum.literals().length == 1).toList()));
        int all = Aig.TRUE;
        Frame frame = now;
        for (int step = 0; step < moves; step++) {
            Frame last = frame;
            all = formulas.and(all, last.plays(), new Move(last).showsAll(stall));
            frame = last.with(f -> kept.contains(circuit.holds(f)) ? last.of(circuit.holds(f)) : last.next(f));
        }
        return all;
    }

    private int initially(int literal) {
        return start.isTrue(literal, 0) ? Aig.TRUE : Aig.FALSE;
    }

    /** What reads a move or a free input has no value in a state alone. */
    private boolean isOfStates(int[] literals) {
        Aig gates = circuit.gates();
        return gates.cone(literals).stream()
                .allMatch(node -> node <= circuit.fluents() || gates.arity(node) > 0 || gates.isFeedback(node));
    }

    private static List<Proof.Sum> sums(List<List<Proof.Measure>> layers) {
        return layers.stream().flatMap(List::stream).map(Proof.Measure::sum).toList();
    }

    private static int[] literals(List<Proof.Sum> sums) {
        return sums.stream().flatMapToInt(sum -> Arrays.stream(sum.literals())).toArray();
    }
}
