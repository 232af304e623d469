package gdlanalyze.analyses.infer.structure;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.check.inquiry.Agenda;
import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.infer.types.Order;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Puts the structure of a game together. */
public final class StructureAnalysis {
    // Stands for a goal that is no number, so that its total is like no other.
    private static final int NO_NUMBER = -10_000;

    private final Inquiry inquiry;
    private final Layout layout;
    private final List<List<Family.Member>> groups;
    private final Transitions seen;
    private boolean keepsEveryFluent;

    public StructureAnalysis(Inquiry inquiry, Layout layout, Budget budget) {
        this.inquiry = inquiry;
        this.layout = layout;
        this.groups = layout.mutexes().stream()
                .flatMap(mutex -> mutex.family().places().values().stream())
                .toList();
        this.seen = new Transitions(inquiry, groups, budget);
    }

    /** {@code surveyor} is absent, with the reason, if the game has no circuit. */
    public static Structure survey(
            Game game,
            List<Order> orders,
            Attempt<StructureAnalysis> structureAnalysis,
            Function<StructureAnalysis, Structure.Dynamics> dynamics,
            Budget budget) {
        Attempt<Structure.Dynamics> found = structureAnalysis.map(dynamics);
        Fragment fragment = Fragment.of(
                game,
                structureAnalysis.result().map(done -> done.keepsEveryFluent).orElse(false),
                budget);
        long players =
                IntStream.range(0, game.roles().size()).filter(game::isPlayer).count();
        return new Structure(
                orders,
                fragment,
                players == 1,
                game.defines(Keywords.SEES),
                players < game.roles().size(),
                found);
    }

    /** One for each player. */
    public List<Heuristic> heuristics() {
        Heuristic.Builder builder = new Heuristic.Builder(inquiry.circuit(), groups, seen);
        return Arrays.stream(inquiry.signals().players()).mapToObj(builder::of).toList();
    }

    public Structure.Dynamics dynamics(Types types, Supplier<Symmetries> symmetries, Budget budget) {
        Agenda agenda = new Agenda(inquiry);
        Clocks clocks = new Clocks(inquiry.circuit(), agenda, seen);
        List<Layout.Mutex> singletons =
                layout.mutexes().stream().filter(Layout.Mutex::isSingleton).toList();
        List<Supplier<Optional<Structure.StepCounter>>> counters =
                singletons.stream().map(clocks::stepCounter).toList();
        List<Supplier<Optional<Structure.Turns>>> turns = singletons.stream()
                .filter(Layout.Mutex::full)
                .map(clocks::turns)
                .toList();
        Supplier<Structure.Trait> alternating = clocks.alternating();
        Map<Integer, Integer> sums = sums(budget);
        List<Integer> totals = List.copyOf(sums.keySet());
        BitSet met = inquiry.seen(
                totals.stream()
                        .map(total -> Obligation.ofState(requireNonNull(sums.get(total))))
                        .toList(),
                Share.DYNAMICS_SAMPLE.of(budget));
        OptionalInt usual = met.stream().map(totals::get).findFirst();
        Supplier<Answer> otherSum = agenda.ask(Obligation.ofState(endsOtherwise(sums, usual)));
        Latches latches =
                new Latches(inquiry, new HashSet<>(types.fluents()), agenda, Share.DYNAMICS_SAMPLE.of(budget));
        List<Supplier<Optional<Structure.GoalLatch>>> goalLatches =
                latches.goalLatches(Share.DYNAMICS_SAMPLE.of(budget));
        agenda.settle(Share.DYNAMICS_PROOFS.of(budget));
        keepsEveryFluent = latches.keepsEveryFluent();
        // Without a first sum, an ending that was met later shows nothing.
        Structure.Trait constant = usual.isEmpty()
                ? new Structure.Trait(true, new Evidence.Observed(0))
                : Structure.Trait.unless(otherSum.get());
        return new Structure.Dynamics(
                layout,
                present(counters),
                present(turns).stream()
                        .min(Comparator.comparing(found -> found.markers().size())),
                alternating.get(),
                constant,
                constant.holds() ? usual : OptionalInt.empty(),
                latches.found(),
                present(goalLatches),
                symmetries.get(),
                heuristics());
    }

    private static <T> List<T> present(List<Supplier<Optional<T>>> results) {
        return results.stream().flatMap(result -> result.get().stream()).toList();
    }

    /** For each total of the players' goals, the literal that says that play ends with it. */
    private Map<Integer, Integer> sums(Budget budget) {
        Circuit circuit = inquiry.circuit();
        Map<Integer, Integer> sums = Map.of(0, circuit.terminal());
        for (int role : inquiry.signals().players()) {
            Map<Integer, Integer> longer = new TreeMap<>();
            for (int goal : circuit.goalsOf(role)) {
                int score =
                        Scores.number(circuit.game().goals().get(goal).value()).orElse(NO_NUMBER);
                budget.spend(300L * sums.size());
                sums.forEach((total, literal) -> longer.merge(
                        total + score,
                        circuit.gates().and(literal, circuit.goals()[goal]),
                        (a, b) -> circuit.gates().or(a, b)));
            }
            sums = longer;
        }
        return sums;
    }

    /** True in an ending with another total, or with none because a goal is missing or no number. */
    private int endsOtherwise(Map<Integer, Integer> sums, OptionalInt usual) {
        Aig gates = inquiry.circuit().gates();
        int total = usual.orElse(NO_NUMBER);
        int same = total < NO_NUMBER / 2 ? Aig.FALSE : requireNonNull(sums.get(total));
        int other = gates.or(sums.keySet().stream()
                .filter(sum -> sum != total)
                .mapToInt(sums::get)
                .toArray());
        return gates.or(other, gates.and(inquiry.circuit().terminal(), Aig.not(same)));
    }
}
