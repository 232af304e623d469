package gdlanalyze.analyses.verify;

import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.explore.ExhaustiveSearch;
import gdlanalyze.analyses.explore.Hunter;
import gdlanalyze.analyses.explore.RuleWalker;
import gdlanalyze.analyses.explore.Shortener;
import gdlanalyze.analyses.explore.Sightings;
import gdlanalyze.analyses.explore.StateSpace;
import gdlanalyze.analyses.machine.Play;
import gdlanalyze.analyses.machine.RuleMachine;
import gdlanalyze.analyses.target.Declarations;
import gdlanalyze.analyses.target.Signals;
import gdlanalyze.analyses.target.Target;
import gdlanalyze.analyses.work.Context;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Decides the properties of a game, trying cheap methods first and all under one budget. */
public final class Verifier {
    private static final long FIRST_SEARCH = 60_000_000;
    private static final long FIRST_HUNT = 100_000_000;
    private static final long SHORTENING = 60_000_000;
    private static final long MAX_STATE_BYTES = 700L << 20;
    private static final int HUNTERS = 2;

    private final RuleMachine machine;
    private final Context context;
    private final Budget budget;
    private final Ledger ledger;
    private final Sightings seen = new Sightings();
    private StateSpace space = StateSpace.unexplored("it was not started");
    private long statesPlayed;

    private Verifier(RuleMachine machine, Context context, Budget budget) {
        this.machine = machine;
        this.context = context;
        this.budget = budget;
        this.ledger = new Ledger(machine);
    }

    /** Verifies on the circuit, or by the rules alone if there is none. */
    public static Verification verify(RuleMachine machine, Attempt<Circuit> circuit, Context context, Budget budget) {
        Verifier verifier = new Verifier(machine, context, budget);
        verifier.checkDeclared(Keywords.BASE, Target.UNDECLARED_FLUENT);
        verifier.checkDeclared(Keywords.INPUT, Target.UNDECLARED_MOVE);
        circuit.result()
                .ifPresent(compiled -> Attempt.run(() -> verifier.onCircuit(compiled))
                        .ifPresent(limit -> verifier.space =
                                verifier.space.complete() ? verifier.space : StateSpace.unexplored(limit)));
        circuit.failure().ifPresent(verifier::byRules);
        Ledger ledger = verifier.ledger;
        return new Verification(
                ledger.claims(target -> verifier.tried()),
                verifier.space,
                ledger.outcomes(),
                verifier.seen.fluents(),
                verifier.seen.moves());
    }

    private void checkDeclared(Signature keyword, Target target) {
        if (!machine.game().defines(keyword)) {
            ledger.exclude(target, new Outcome.Excluded(Method.VACUOUS));
        } else if (!new Declarations(machine).isMeaningful(keyword)) {
            ledger.block(target, "'" + keyword.name() + "' depends on the state, so it declares nothing");
        }
    }

    private void byRules(String groundingLimit) {
        context.progress().accept("playing by the rules");
        space = StateSpace.unexplored("grounding stopped because " + groundingLimit);
        RuleWalker walker = new RuleWalker(machine, context.seed());
        walker.run(budget.share(0.5), ledger.open(), () -> false);
        statesPlayed = walker.states();
        walker.sightings().plays().forEach((target, play) -> ledger.reach(target, play, Method.SIMULATION, budget));
    }

    private void onCircuit(Circuit circuit) {
        machine.charge(budget.share(0.25));
        Signals signals = Signals.of(circuit, machine);
        for (Target target : Property.DECLARATIONS.violations()) {
            if (!signals.literals().containsKey(target) && ledger.open().contains(target)) {
                ledger.block(target, "evaluating the declarations stopped because " + budget.limitName());
            }
        }
        if (!signals.goalsAreNumbers()) {
            ledger.block(Target.GOAL_FALLS, "some goals are not numbers, so it is not defined when one falls");
        }
        ExhaustiveSearch search = new ExhaustiveSearch(signals, MAX_STATE_BYTES);
        search(search, signals, budget.share(0.1, FIRST_SEARCH));
        if (space.complete()) {
            return;
        }
        signals.literals().forEach((target, literal) -> {
            if (literal == Gates.FALSE) {
                ledger.exclude(target, new Outcome.Excluded(Method.GROUNDING));
            }
        });
        Hunter.Shared shared = new Hunter.Shared(signals);
        List<Hunter> hunters = IntStream.range(0, HUNTERS)
                .mapToObj(i -> new Hunter(shared, context.seed() * HUNTERS + i))
                .toList();
        hunt(hunters, shared, budget.share(0.1, FIRST_HUNT));
        search(search, signals, budget.share(0.5));
        if (!space.complete()) {
            hunt(hunters, shared, budget.share(0.85));
        }
    }

    private void search(ExhaustiveSearch search, Signals signals, Budget share) {
        if (!search.canGoOn()) {
            return;
        }
        context.progress().accept("searching all states");
        search.run(share, context.workers());
        Attempt.of(search::result).result().ifPresent(result -> {
            space = result.space();
            seen.addAll(result.sightings());
            result.sightings().plays().forEach((target, play) -> ledger.reach(target, play, Method.EXHAUSTIVE, budget));
            ledger.addForcedWins(result.forcedWins());
            for (Target target : space.complete() ? Target.all(machine.game()) : List.<Target>of()) {
                boolean watched = signals.literals().containsKey(target)
                        || !Property.DECLARATIONS.violations().contains(target);
                if (watched && !result.sightings().plays().containsKey(target)) {
                    ledger.exclude(target, new Outcome.Excluded(Method.EXHAUSTIVE));
                }
            }
        });
    }

    private void hunt(List<Hunter> hunters, Hunter.Shared shared, Budget share) {
        context.progress().accept("playing");
        Set<Target> open = ledger.open();
        List<Function<Budget, Sightings>> tasks = new ArrayList<>();
        for (Hunter hunter : hunters) {
            tasks.add(part -> {
                hunter.run(open, part);
                return hunter.sightings();
            });
        }
        context.workers().run(share, tasks).forEach(seen::addAll);
        statesPlayed = hunters.stream().mapToLong(Hunter::states).sum();
        seen.plays().forEach((target, play) -> {
            if (open.contains(target)) {
                Play shorter = Shortener.shorten(shared, target, play, context.seed(), budget.share(0.05, SHORTENING));
                ledger.reach(target, shorter, Method.SIMULATION, budget);
            }
        });
    }

    private String tried() {
        String played = String.format(Locale.ROOT, "%,d states of seeded play did not decide it", statesPlayed);
        String limit = space.stopped().orElse("");
        if (space.depth() < 0) {
            return played + "; there was no exhaustive search: " + limit;
        }
        return String.format(
                Locale.ROOT,
                "%s, nor did all plays of up to %d moves; exhaustive search stopped at %,d states because %s",
                played,
                space.depth(),
                space.states(),
                limit);
    }
}
