package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.explicit.ExhaustiveSearch;
import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.explicit.LongPlay;
import gdlanalyze.analyses.check.explicit.Sightings;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.explicit.WitnessShortener;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Decides obligations: by search, guided play and the solver side by side, in rounds of growing length. */
public final class Portfolio {
    private static final long MAX_STATE_BYTES = 600L << 20;
    private static final int HUNTERS = 2;

    private final Subject subject;
    private final Signals signals;
    private final Results results;
    private final Context context;
    private final Sightings seen = new Sightings();
    private final Hunters hunters;
    private final Lazy<GuidedSimulation.Shared> shared;
    private final Lazy<ExhaustiveSearch> search;
    private final Lazy<ProofScheduler> solver;
    private StateSpace space = StateSpace.unexplored(new Stop(Stop.Kind.WORK, "it was not started"));
    private boolean searchIsRead;
    private boolean isHopeless;

    /** The {@code landmarks} are reachable states that are known already. */
    public Portfolio(
            Subject subject, Signals signals, List<long[]> landmarks, Set<Technique> techniques, Results results) {
        this.subject = subject;
        this.signals = signals;
        this.results = results;
        this.context = subject.context();
        this.shared = new Lazy<>(() -> new GuidedSimulation.Shared(signals));
        this.hunters = new Hunters(shared, context.seed());
        this.search = new Lazy<>(() -> new ExhaustiveSearch(signals, MAX_STATE_BYTES));
        this.solver = new Lazy<>(() -> new ProofScheduler(
                subject,
                shared.get(),
                Stream.concat(landmarks.stream(), hunters.landmarks().stream()).toList(),
                techniques));
    }

    /** Uses every method, on a game of which nothing is known yet. {@code ifLarge} runs once that is known, and a little play has been tried. */
    void explore(Runnable ifLarge, Budget budget) {
        search(Share.FIRST_SEARCH.of(budget), budget);
        if (!space.complete()) {
            context.progress().accept("playing and proving");
            hunters.add(budget.isTimed() ? Math.max(HUNTERS, context.workers().jobs()) : HUNTERS);
            hunt(budget);
            isHopeless = search.get().looksHopeless(shared.get(), context.seed(), budget);
            ifLarge.run();
            if (isHopeless) {
                proveQuickly(Share.FIRST_PROOFS.of(budget), budget);
            }
            rounds(true, budget);
        }
    }

    /** Uses exhaustive search alone. The rest of the budget replays what it finds. */
    void search(Budget share, Budget budget) {
        context.progress().accept("searching all states");
        search.get().run(share, context.workers());
        readSearch(budget);
    }

    /** Goes on after {@link #explore}, for targets that have been opened since. */
    void resume(Budget budget) {
        if (!space.complete()) {
            hunt(budget);
            rounds(false, budget);
        }
    }

    /** For questions about a game that has been explored: a short hunt, and then the solver. */
    public void decide(Budget budget) {
        if (results.open().stream().anyMatch(signals.literals()::containsKey)) {
            hunters.add(1);
            round(Share.QUESTION_HUNT.of(budget), hunts(), budget);
        }
        prove(budget);
    }

    /** Uses the solver alone. */
    public void prove(Budget budget) {
        if (solver.get().hasWork(results.open())) {
            solver.get().run(results.open(), budget).forEach((target, decision) -> enter(target, decision, budget));
        }
    }

    /** Goes on with the inductions and rankings for playability, termination and goals that a budget has cut short. In rounds, so that none of them waits long for another. */
    void proveWellFormed(Budget budget) {
        Share.OVERTIME_ROUNDS.forEach(fraction -> proveQuickly(budget.share(fraction), budget));
    }

    private void proveQuickly(Budget share, Budget budget) {
        Set<Target> open = new LinkedHashSet<>(results.open());
        open.removeIf(target -> !ProofScheduler.isMain(target));
        if (!open.isEmpty()) {
            solver.get().runQuick(open, share).forEach((target, decision) -> enter(target, decision, budget));
        }
    }

    Exploration exploration() {
        return new Exploration(
                signals,
                search.get().graph(),
                hunters.all().isEmpty() ? List.of(signals.circuit().initialState()) : hunters.landmarks());
    }

    StateSpace space() {
        return space;
    }

    /** Whether the circuit is so slow that guided play has hardly seen a play to its end. */
    boolean hasPlayedLittle() {
        return !space.complete() && hunters.havePlayedLittle();
    }

    /** What was seen. Unless the search is complete, anything else may occur too. */
    Occurrence occurrence() {
        Circuit circuit = signals.circuit();
        return space.complete()
                ? new Occurrence(seen.fluents(), seen.moves(), seen.fluents(), seen.moves())
                : new Occurrence(all(circuit.fluents()), all(circuit.moves()), seen.fluents(), seen.moves());
    }

    /** What was done about the open targets of a property. The depth is one that was covered for all of them. */
    String tried(List<Target> open) {
        int depth = Math.max(
                space.depth(),
                open.stream().mapToInt(solver.get()::checkedDepth).min().orElse(-1));
        return String.format(
                Locale.ROOT,
                "%s; %s%,d states of guided play did not decide it; exhaustive search stopped at %,d states because %s",
                solver.get().tried(open.get(0)),
                depth < 0 ? "" : "all plays of up to " + depth + " moves and ",
                hunters.states(),
                space.states(),
                space.stopped().map(Stop::reason).orElse("it was complete"));
    }

    private static BitSet all(int size) {
        BitSet all = new BitSet();
        all.set(0, size);
        return all;
    }

    private void hunt(Budget budget) {
        signals.literals().forEach((target, literal) -> {
            if (literal == Aig.FALSE) {
                results.exclude(target, Method.GROUNDING);
            }
        });
        round(Share.FIRST_HUNT.of(budget), hunts(), budget);
        if (results.open().contains(Target.LOOP) && hunters.findPlaysLong()) {
            LongPlay.run(shared.get(), results.open(), context.seed(), Share.LONG_PLAY.of(budget))
                    .forEach((target, play) -> results.reach(target, play, Method.SIMULATION, budget));
        }
    }

    private void rounds(boolean searching, Budget budget) {
        for (int round = 0; round < Share.ROUNDS.size() && !space.complete(); round++) {
            boolean late = searching && round >= Share.SIDE_ROUNDS && !budget.isTimed();
            boolean asksMain = results.open().stream().anyMatch(ProofScheduler::isMain);
            boolean asks = asksMain || (!late && !results.open().isEmpty());
            if (searching && isHopeless && !asksMain) {
                search.get().giveUp();
                searchIsRead = false;
            }
            boolean searches = searching && search.get().isPromising();
            if (!asks && !(searches && results.wantsAllStates())) {
                break;
            }
            hunters.steer(results.open(), solver.get());
            round(budget.share(Share.ROUNDS.get(round)), tasks(searches, budget), budget);
            if (solver.get().allows(Technique.BOUNDED)) {
                hunters.finish(results.open(), Share.FINISHING.of(budget))
                        .forEach((target, play) ->
                                enter(target, new ProofSearch.Found(Technique.BOUNDED, play), budget));
            }
            if (!search.get().isPromising()) {
                readSearch(budget);
            }
        }
        readSearch(budget);
    }

    /** A task works in its own thread, and gives what must then be entered in the results. */
    private List<Function<Budget, Runnable>> tasks(boolean searches, Budget budget) {
        Set<Target> open = results.open();
        List<Function<Budget, Runnable>> tasks = new ArrayList<>(hunts());
        if (searches) {
            searchIsRead = false;
            tasks.set(1, part -> {
                try (Workers alone = new Workers(1)) {
                    search.get().run(open.isEmpty() ? part : Share.CONTINUED_SEARCH.of(part), alone);
                }
                return hunt(hunters.all().get(1), search.get().isComplete() ? Set.of() : open)
                        .apply(part);
            });
        }
        if (solver.get().hasWork(open)) {
            tasks.set(0, part -> {
                Map<Target, ProofSearch.Decision> decisions = solver.get().run(open, part);
                return () -> decisions.forEach((target, decision) -> enter(target, decision, budget));
            });
        }
        return tasks;
    }

    private List<Function<Budget, Runnable>> hunts() {
        Set<Target> open = new LinkedHashSet<>(results.open());
        open.removeAll(signals.inMoves().keySet());
        return hunters.all().stream().map(simulation -> hunt(simulation, open)).toList();
    }

    private Function<Budget, Runnable> hunt(GuidedSimulation simulation, Set<Target> open) {
        return part -> {
            simulation.run(open, part);
            return () -> seen.addAll(simulation.sightings());
        };
    }

    private void round(Budget share, List<Function<Budget, Runnable>> tasks, Budget budget) {
        context.workers().run(share, tasks).forEach(Runnable::run);
        Set<Target> open = results.open();
        seen.plays().forEach((target, play) -> {
            if (open.contains(target)) {
                reach(target, play, Method.SIMULATION, budget);
            }
        });
    }

    private void enter(Target target, ProofSearch.Decision decision, Budget budget) {
        if (decision instanceof ProofSearch.Excluded proof) {
            results.prove(target, proof);
        } else if (decision instanceof ProofSearch.Found found
                && WitnessShortener.isWitness(shared.get(), target, found.play())) {
            // Through a large loop the solver sees more than the rules allow, so its play may be no play at all.
            reach(target, found.play(), Method.of(found.technique()), budget);
        }
    }

    private void reach(Target target, Play play, Method method, Budget budget) {
        Share share = ProofScheduler.isMain(target) ? Share.SHORTENING : Share.SIDE_SHORTENING;
        results.reach(
                target,
                target.kind() == Target.Kind.PROBE
                        ? play
                        : WitnessShortener.shorten(shared.get(), target, play, context.seed(), share.of(budget)),
                method,
                budget);
    }

    private void readSearch(Budget budget) {
        if (searchIsRead) {
            return;
        }
        searchIsRead = true;
        Attempt.of(search.get()::result).result().ifPresent(result -> {
            space = result.space();
            seen.addAll(result.sightings());
            result.sightings()
                    .plays()
                    .forEach((target, play) -> results.reach(target, play, Method.EXHAUSTIVE, budget));
            if (space.complete()) {
                results.addForcedWins(result.forcedWins());
                Stream.concat(Target.all(subject.game()).stream(), signals.literals().keySet().stream())
                        .distinct()
                        .filter(target -> signals.obligation(target).isPresent()
                                && !result.sightings().plays().containsKey(target))
                        .forEach(target -> results.exclude(target, Method.EXHAUSTIVE));
            }
        });
    }
}
