package gdlanalyze.analyses.check.explicit;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Components;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Breadth-first search of all reachable states. Threads expand batches of states, and the results are merged in order, so
 * nothing depends on the number of threads. A search that a budget stopped can go on with another.
 */
public final class ExhaustiveSearch {
    private static final int ALWAYS_WORTH_TRYING = 1_200_000;

    private static final int RUNS_PER_BATCH = 16;
    private static final long WORK_PER_RUN = 4_000_000;

    private final Signals signals;
    private final long maxBytes;
    private final StateTable table;
    private final StateGraph graph;
    private final Function<Circuit, Expander> newExpander;
    private final Deque<Expander> idle = new ArrayDeque<>();
    private final BitSet terminal = new BitSet();
    private final Map<Target, BitSet> hits = new LinkedHashMap<>();
    private int runLength = 1;
    private long perState = 1;
    private boolean resumable = true;
    private Optional<Stop> stopped = Optional.of(new Stop(Stop.Kind.WORK, "it was not started"));

    /**
     * What the search has established.
     *
     * @param forcedWins once it is complete, whether each player can force goal 100; none where ambiguous goals decide it
     */
    public record Result(StateSpace space, Sightings sightings, Map<Integer, Boolean> forcedWins) {}

    public ExhaustiveSearch(Signals signals, long maxBytes) {
        this(signals, signals.circuit().initialState(), maxBytes);
    }

    /** Searches the states that can follow a given one. */
    public ExhaustiveSearch(Signals signals, long[] root, long maxBytes) {
        Circuit circuit = signals.circuit();
        this.signals = signals;
        this.maxBytes = maxBytes;
        this.table = new StateTable(circuit.stateWords());
        this.graph = new StateGraph(circuit.roles());
        Schedule inspection = Schedule.of(circuit.gates(), signals.stateOutputs());
        Schedule transition = Schedule.of(circuit.gates(), circuit.next());
        this.newExpander = gates -> new Expander(signals, gates, table, inspection, transition);
        signals.literals().keySet().forEach(target -> hits.put(target, new BitSet()));
        table.intern(root, 0);
    }

    public boolean isComplete() {
        return stopped.isEmpty();
    }

    /** Whether more budget might finish the search: it is small so far, or most of the states found are expanded. */
    public boolean isPromising() {
        return resumable
                && !isComplete()
                && (table.size() < ALWAYS_WORTH_TRYING || graph.expanded() > 0.6 * table.size());
    }

    /** Whether random play suggests that the states do not fit in the memory, or that the budget cannot list them. */
    public boolean looksHopeless(GuidedSimulation.Shared shared, long seed, Budget budget) {
        double states = Math.max(table.size(), SizeEstimate.of(shared, seed, Share.SIZE_ESTIMATE.of(budget)));
        return states * (table.bytes() + graph.bytes()) / table.size() > maxBytes
                || states * perState > budget.workLeft();
    }

    /** Ends a search that {@link #looksHopeless}. */
    public void giveUp() {
        stopped = isPromising()
                ? Optional.of(new Stop(Stop.Kind.WORK, "random play suggests that there are too many for its budget"))
                : stopped;
        resumable = false;
    }

    /** Searches until all is seen or a limit is met. */
    public void run(Budget budget, Workers workers) {
        if (resumable && !isComplete()) {
            stopped = Attempt.run(() -> {
                while (graph.expanded() < table.size()) {
                    if (!isPromising()) {
                        throw new LimitReached(Stop.size("they were multiplying too fast"));
                    }
                    step(budget, workers);
                }
            });
        }
    }

    /** Analyses the graph so far. If memory ran out while it grew, call this only within an {@link Attempt}. */
    public Result result() {
        Sightings sightings = new Sightings();
        idle.forEach(expander -> sightings.addAll(expander.sightings()));
        hits.forEach((target, states) -> {
            if (!states.isEmpty()) {
                sightings.add(target, play(graph.pathTo(states.nextSetBit(0)), OptionalInt.empty()));
            }
        });
        graph.firstFall(signals.players())
                .ifPresent(path -> sightings.add(Target.GOAL_FALLS, play(path, OptionalInt.empty())));
        Components components = graph.components();
        Optional<Lassos.Lasso> lasso = Lassos.shortest(graph, components);
        lasso.ifPresent(found -> sightings.add(Target.LOOP, play(found.states(), OptionalInt.of(found.loopStart()))));

        boolean complete = stopped.isEmpty();
        OptionalInt longest =
                complete && lasso.isEmpty() ? OptionalInt.of(graph.longestPlay(components)) : OptionalInt.empty();
        int depth =
                graph.expanded() == table.size() ? graph.depth(table.size() - 1) : graph.depth(graph.expanded()) - 1;
        StateSpace space = new StateSpace(table.size(), terminal.cardinality(), longest, depth, stopped);
        return new Result(space, sightings, complete ? forcedWins(components) : Map.of());
    }

    /** The whole game, if the search is complete. */
    public Optional<GameGraph> graph() {
        return isComplete()
                ? Optional.of(new GameGraph(signals.circuit(), graph, table, terminal, newExpander))
                : Optional.empty();
    }

    private Map<Integer, Boolean> forcedWins(Components components) {
        Map<Integer, Boolean> forced = new HashMap<>();
        for (int role : signals.players()) {
            BitSet wins = requireNonNull(hits.get(Target.win(role)));
            BitSet clear = new BitSet();
            wins.stream()
                    .filter(state -> graph.scores.get(state * graph.roles + role) == Scores.BEST)
                    .forEach(clear::set);
            boolean certain = Attractor.canForce(graph, components, role, clear);
            if (certain || clear.equals(wins) || !Attractor.canForce(graph, components, role, wins)) {
                forced.put(role, certain);
            }
        }
        return forced;
    }

    private void step(Budget budget, Workers workers) {
        if (table.bytes() + graph.bytes() > maxBytes) {
            resumable = false;
            throw new LimitReached(Stop.size("its states passed " + (maxBytes >> 20) + " MB"));
        }
        List<Function<Budget, Expander.Expansion>> tasks = new ArrayList<>();
        for (int first = graph.expanded(); first < table.size() && tasks.size() < RUNS_PER_BATCH; first += runLength) {
            int from = first;
            int count = Math.min(runLength, table.size() - first);
            tasks.add(part -> expand(from, count, part));
        }
        long usedBefore = budget.used();
        int expandedBefore = graph.expanded();
        try {
            List<Expander.Expansion> expansions = workers.run(budget, tasks);
            // Memory running out halfway through a merge leaves a graph that cannot be extended.
            resumable = false;
            expansions.forEach(this::merge);
            resumable = true;
        } catch (Expander.TooWide wide) {
            if (wide.states == 1) {
                resumable = false;
                throw new LimitReached(Stop.size("one state has too many joint moves"));
            }
            runLength = wide.states / 2;
            return;
        }
        perState = 1 + (budget.used() - usedBefore) / (graph.expanded() - expandedBefore);
        runLength = (int) Math.min(
                BitParallelEvaluator.LANES,
                Math.max(runLength, Math.min(4L * runLength, WORK_PER_RUN / perState + 64)));
    }

    private Expander.Expansion expand(int first, int count, Budget budget) {
        Expander expander = borrow();
        try {
            return expander.expand(first, count, budget);
        } finally {
            giveBack(expander);
        }
    }

    private synchronized Expander borrow() {
        return idle.isEmpty() ? newExpander.apply(signals.circuit()) : idle.pop();
    }

    private synchronized void giveBack(Expander expander) {
        idle.push(expander);
    }

    private void merge(Expander.Expansion expansion) {
        int words = signals.circuit().stateWords();
        int edge = 0;
        int freshAt = 0;
        graph.moveCounts.add(expansion.moveCounts());
        graph.scores.add(expansion.scores());
        Iterator<BitSet> lanes = expansion.hits().iterator();
        copyBits(lanes.next(), terminal, expansion.first());
        hits.values().forEach(states -> copyBits(lanes.next(), states, expansion.first()));
        for (int i = 0; i < expansion.count(); i++) {
            int end = edge + (int) Expander.jointMoves(expansion.moveCounts(), i * graph.roles, graph.roles);
            for (; edge < end; edge++) {
                int next = expansion.successors().get(edge);
                if (next < 0) {
                    next = table.intern(expansion.fresh().buffer, freshAt);
                    freshAt += words;
                    if (next == graph.parents.size()) {
                        graph.parents.add(expansion.first() + i);
                    }
                }
                graph.edges.add(next);
            }
            graph.firstEdge.add(graph.edges.size());
        }
    }

    private static void copyBits(BitSet lanes, BitSet states, int first) {
        for (int lane = lanes.nextSetBit(0); lane >= 0; lane = lanes.nextSetBit(lane + 1)) {
            states.set(first + lane);
        }
    }

    private Play play(IntArrayList states, OptionalInt loopStart) {
        Expander expander = borrow();
        IntArrayList moves = new IntArrayList();
        for (int i = 0; i + 1 < states.size(); i++) {
            moves.add(expander.jointMove(states.get(i), graph.ordinal(states.get(i), states.get(i + 1))));
        }
        giveBack(expander);
        return signals.circuit().play(moves.toArray(), loopStart);
    }
}
