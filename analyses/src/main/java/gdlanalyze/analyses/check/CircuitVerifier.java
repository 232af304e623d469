package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.explicit.ExhaustiveSearch;
import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.explicit.Sightings;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.explicit.WitnessShortener;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.check.target.Signals;
import gdlanalyze.analyses.check.target.Target;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs search, play and the solver side by side, in rounds of growing length, until all is decided or the budget ends. */
final class CircuitVerifier {
    private static final long FIRST_SEARCH = 60_000_000;
    private static final long FIRST_HUNT = 100_000_000;
    private static final long SHORTENING = 100_000_000;
    private static final long TIGHTENING = 400_000_000;
    private static final long MAX_STATE_BYTES = 600L << 20;
    // Each round takes this share of what is left. The rest is for replaying witnesses and tightening the types.
    private static final double[] ROUNDS = {0.1, 0.15, 0.25, 0.45, 0.8};
    private static final int HUNTERS = 2;

    private final Game game;
    private final Signals signals;
    private final Ledger ledger;
    private final Context context;
    private final Budget budget;
    private final ExhaustiveSearch search;
    private final Sightings seen = new Sightings();
    private final List<GuidedSimulation> simulations = new ArrayList<>();
    private final Lazy<GuidedSimulation.Shared> shared;
    private StateSpace space = StateSpace.unexplored("it was not started");
    private boolean searchIsRead;
    private @Nullable ProofScheduler proving;

    CircuitVerifier(Game game, Signals signals, Ledger ledger, Context context, Budget budget) {
        this.game = game;
        this.signals = signals;
        this.ledger = ledger;
        this.context = context;
        this.budget = budget;
        this.search = new ExhaustiveSearch(signals, MAX_STATE_BYTES);
        this.shared = new Lazy<>(() -> new GuidedSimulation.Shared(signals));
    }

    void run() {
        context.progress().accept("searching all states");
        search.run(budget.share(0.1, FIRST_SEARCH), context.workers());
        readSearch();
        if (space.complete()) {
            return;
        }
        signals.literals().forEach((target, literal) -> {
            if (literal == Aig.FALSE) {
                ledger.exclude(target, new Outcome.Excluded(Method.GROUNDING, Optional.empty()));
            }
        });
        context.progress().accept("playing and proving");
        int count = budget.isTimed() ? Math.max(HUNTERS, context.workers().jobs()) : HUNTERS;
        IntStream.range(0, count)
                .forEach(i -> simulations.add(new GuidedSimulation(shared.get(), context.seed() * 1024 + i)));
        Set<Target> open = ledger.open();
        round(
                budget.share(0.06, FIRST_HUNT),
                simulations.stream().map(simulation -> hunt(simulation, open)).toList());
        ProofScheduler solver = new ProofScheduler(
                game,
                shared.get(),
                simulations.stream()
                        .flatMap(simulation -> simulation.landmarks().stream())
                        .toList(),
                context.seed());
        proving = solver;
        for (int r = 0;
                r < ROUNDS.length && !space.complete() && (!ledger.open().isEmpty() || search.isPromising());
                r++) {
            round(budget.share(ROUNDS[r]), tasks(solver));
            if (!search.isPromising() || r == ROUNDS.length - 1) {
                readSearch();
            }
        }
    }

    Exploration exploration() {
        return new Exploration(
                signals,
                search.graph(),
                simulations.isEmpty()
                        ? List.of(signals.circuit().initialState())
                        : simulations.stream()
                                .flatMap(simulation -> simulation.landmarks().stream())
                                .toList());
    }

    StateSpace space() {
        return space;
    }

    /** What was seen, and what the solver shows never to occur among the rest. */
    Occurrence occurrence(boolean tighten) {
        Circuit circuit = signals.circuit();
        BitSet fluents = seen.fluents();
        BitSet moves = seen.moves();
        if (space.complete()) {
            return new Occurrence(fluents, moves, fluents, moves);
        }
        int[] unseenFluents = IntStream.range(0, circuit.fluents())
                .filter(fluent -> !fluents.get(fluent))
                .toArray();
        int[] unseenMoves = IntStream.range(0, circuit.moves())
                .filter(move -> !moves.get(move))
                .toArray();
        BitSet possibleFluents = all(circuit.fluents());
        BitSet possibleMoves = all(circuit.moves());
        if (tighten && proving != null) {
            List<int[]> never = new ArrayList<>();
            Arrays.stream(unseenFluents).forEach(fluent -> never.add(new int[] {Aig.not(circuit.holds(fluent))}));
            Arrays.stream(unseenMoves)
                    .forEach(move -> never.add(new int[] {Aig.not(circuit.legal()[move]), circuit.terminal()}));
            BitSet proved = proving.confirmed(never, budget.share(0.9, TIGHTENING));
            proved.get(0, unseenFluents.length).stream().forEach(i -> possibleFluents.clear(unseenFluents[i]));
            proved.get(unseenFluents.length, never.size()).stream().forEach(i -> possibleMoves.clear(unseenMoves[i]));
        }

        return new Occurrence(possibleFluents, possibleMoves, fluents, moves);
    }

    /** What was done about the open targets of a property. The depth is one that was covered for all of them. */
    String tried(List<Target> open) {
        Target target = open.get(0);
        ProofScheduler solver = proving;
        int depth = Math.max(
                space.depth(),
                solver == null
                        ? -1
                        : open.stream().mapToInt(solver::checkedDepth).min().orElse(-1));
        return String.format(
                Locale.ROOT,
                "%s; %s%,d states of guided play did not decide it; exhaustive search stopped at %,d states because %s",
                proving == null ? "no budget was left for the solver" : proving.tried(target),
                depth < 0 ? "" : "all plays of up to " + depth + " moves and ",
                simulations.stream().mapToLong(GuidedSimulation::states).sum(),
                space.states(),
                space.stopped().orElse("it was complete"));
    }

    private static BitSet all(int size) {
        BitSet all = new BitSet();
        all.set(0, size);
        return all;
    }

    /** A task works in its own thread, and gives what must then be entered in the ledger. */
    private List<Function<Budget, Runnable>> tasks(ProofScheduler solver) {
        Set<Target> open = ledger.open();
        List<Function<Budget, Runnable>> tasks = new ArrayList<>(
                simulations.stream().map(simulation -> hunt(simulation, open)).toList());
        if (search.isPromising()) {
            searchIsRead = false;
            tasks.set(1, part -> {
                try (Workers alone = new Workers(1)) {
                    search.run(part.share(open.isEmpty() ? 1 : 0.75), alone);
                }
                return hunt(simulations.get(1), search.isComplete() ? Set.of() : open)
                        .apply(part);
            });
        }
        if (solver.hasWork(open)) {
            tasks.set(0, part -> {
                Map<Target, ProofSearch.Decision> decisions = solver.run(open, part);
                return () -> decisions.forEach(this::enter);
            });
        }
        return tasks;
    }

    private Function<Budget, Runnable> hunt(GuidedSimulation simulation, Set<Target> open) {
        return part -> {
            simulation.run(open, part);
            return () -> seen.addAll(simulation.sightings());
        };
    }

    private void round(Budget share, List<Function<Budget, Runnable>> tasks) {
        context.workers().run(share, tasks).forEach(Runnable::run);
        Set<Target> open = ledger.open();
        seen.plays().forEach((target, play) -> {
            if (open.contains(target)) {
                reach(target, play, Method.SIMULATION);
            }
        });
    }

    private void enter(Target target, ProofSearch.Decision decision) {
        if (decision instanceof ProofSearch.Excluded proof) {
            ledger.exclude(target, new Outcome.Excluded(Method.of(proof.technique()), Optional.of(proof.argument())));
        } else if (decision instanceof ProofSearch.Found found
                && WitnessShortener.isWitness(shared.get(), target, found.play())) {
            // Through a large loop the solver sees more than the rules allow, so its play may be no play at all.
            reach(target, found.play(), Method.of(found.technique()));
        }
    }

    private void reach(Target target, Play play, Method method) {
        long work = ProofScheduler.isMain(target) ? SHORTENING : SHORTENING / 8;
        ledger.reach(
                target,
                WitnessShortener.shorten(shared.get(), target, play, context.seed(), budget.share(0.1, work)),
                method,
                budget);
    }

    private void readSearch() {
        if (searchIsRead) {
            return;
        }
        searchIsRead = true;
        Attempt.of(search::result).result().ifPresent(result -> {
            space = result.space();
            seen.addAll(result.sightings());
            result.sightings().plays().forEach((target, play) -> ledger.reach(target, play, Method.EXHAUSTIVE, budget));
            if (space.complete()) {
                ledger.addForcedWins(result.forcedWins());
            }
            for (Target target : space.complete() ? Target.all(game) : List.<Target>of()) {
                boolean watched = signals.literals().containsKey(target)
                        || !Property.DECLARATIONS.violations().contains(target);
                if (watched && !result.sightings().plays().containsKey(target)) {
                    ledger.exclude(target, new Outcome.Excluded(Method.EXHAUSTIVE, Optional.empty()));
                }
            }
        });
    }
}
