package gdlanalyze.analyses.play.search;

import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.play.ImpartialSum;
import gdlanalyze.analyses.play.Solution;
import gdlanalyze.analyses.play.Tablebase;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.analyses.play.machine.PackedMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses moves in one game. It belongs to one thread, and searches one tree on each of its workers ("root parallelisation"). */
public final class Strategy {
    // A move with less than this share of a mixed strategy is noise that sampling has left.
    private static final double LEAST_SHARE = 0.04;
    private static final double SAME_VALUE = 0.01;

    private final Knowledge known;
    private final Set<Aid> aids;
    private final Workers workers;
    private final SplittableRandom random;
    private final PackedMachine machine;
    private final List<TreeSearch> searches;
    private final PuzzlePlan plan = new PuzzlePlan();
    private boolean mayBeImpartial;

    /** The trees take {@code bytes} in all. */
    public Strategy(Knowledge known, Set<Aid> aids, Workers workers, int trees, long bytes, long seed) {
        this.known = known;
        this.aids = aids;
        this.workers = workers;
        this.random = new SplittableRandom(seed);
        this.machine = known.game().newMachine(seed);
        this.mayBeImpartial = aids.contains(Aid.EXACT) && known.split().isPresent();
        MoveFilter filter = MoveFilter.of(known, aids);
        PackedGame searched = aids.contains(Aid.LATCHES) ? known.searched() : known.game();
        this.searches = Stream.generate(() -> new TreeSearch(searched, aids, filter, bytes / trees, random.nextLong()))
                .limit(trees)
                .toList();
    }

    /** Forgets the last match. */
    public void clear() {
        searches.forEach(TreeSearch::clear);
        plan.clear();
    }

    /** A legal move, in a position in which play goes on. What it learns there is kept for later moves. */
    public int choose(Node position, int role, Budget budget) {
        int[] legal = position.legal()[role];
        Optional<Tablebase.Advice> advice = known.tablebase()
                .filter(table -> aids.contains(Aid.EXACT))
                .map(table -> table.advise(position.state(), role));
        if (advice.orElse(null) instanceof Tablebase.Mixed mixed) {
            return legal[draw(mixed.odds())];
        }
        // Among moves that are equally good under best play, search finds the one that gives the others most chances to
        // err.
        int[] allowed = advice.map(safe -> Arrays.stream(((Tablebase.Safe) safe).options())
                        .map(option -> legal[option])
                        .toArray())
                .orElse(legal);
        if (advice.isPresent() && allowed.length == 1) {
            return allowed[0];
        }
        OptionalInt certain = advice.isPresent() ? OptionalInt.empty() : byGrundyNumbers(position, role, budget);
        if (certain.isPresent()) {
            return certain.getAsInt();
        }
        boolean plans = advice.isEmpty()
                && aids.contains(Aid.PLANS)
                && known.game().roles() == 1
                && !known.heuristics().isEmpty();
        if (plans && plan.improve(known, position.state(), random.nextLong(), Share.PLANNING.of(budget))) {
            return plan.move(position.state()).orElseThrow();
        }
        List<Estimate> estimates = search(position.state(), role, budget).stream()
                .filter(estimate -> Arrays.stream(allowed).anyMatch(move -> move == estimate.move()))
                .toList();
        if (plans
                && plan.score(position.state())
                        > estimates.stream().mapToDouble(Estimate::value).max().orElse(0)) {
            return plan.move(position.state()).orElseThrow();
        }
        return estimates.isEmpty() ? allowed[random.nextInt(allowed.length)] : pick(estimates, position, role);
    }

    /** Only where they show a win. From a lost position, search resists better. */
    private OptionalInt byGrundyNumbers(Node position, int role, Budget budget) {
        Attempt<Optional<Solution>> solved = Attempt.of(() -> mayBeImpartial
                ? ImpartialSum.solve(known.split().orElseThrow(), position.state(), Share.PLANNING.of(budget))
                : Optional.empty());
        mayBeImpartial = solved.result().map(Optional::isPresent).orElse(true);
        return solved.result()
                .flatMap(solution -> solution)
                .filter(solution -> solution.guaranteed().get(role).least()
                        > solution.guaranteed().get(1 - role).least())
                .flatMap(solution -> solution.bestMove(role))
                .map(move -> known.game().numbering().findMove(role, move))
                .orElse(OptionalInt.empty());
    }

    private Collection<Estimate> search(long[] state, int role, Budget budget) {
        Map<Integer, Estimate> merged = new TreeMap<>();
        workers.run(
                        budget,
                        searches.stream()
                                .<Function<Budget, List<Estimate>>>map(one -> part -> one.search(state, role, part))
                                .toList())
                .forEach(found -> found.forEach(estimate -> merged.merge(estimate.move(), estimate, Estimate::plus)));
        return merged.values();
    }

    private int pick(List<Estimate> estimates, Node position, int role) {
        double weights = estimates.stream().mapToDouble(Estimate::weight).sum();
        if (weights > 0) {
            double least = Math.min(LEAST_SHARE, 1.0 / estimates.size()) * weights * (1 - SAME_VALUE);
            return estimates
                    .get(draw(estimates.stream()
                            .mapToDouble(one -> one.weight() < least ? 0 : one.weight())
                            .toArray()))
                    .move();
        }
        DoubleSummaryStatistics values =
                estimates.stream().mapToDouble(Estimate::value).summaryStatistics();
        if (values.getMax() - values.getMin() < SAME_VALUE
                && aids.contains(Aid.DISTANCE)
                && !known.heuristics().isEmpty()
                && estimates.stream().allMatch(estimate -> estimate.exact().isEmpty())) {
            return nearest(estimates, position, role);
        }
        // The most visited move is the surest of those that are open. Of moves that all lose, it is the one that held
        // out longest.
        Optional<Estimate> open =
                estimates.stream().filter(one -> one.exact().isEmpty()).max(Comparator.comparingLong(Estimate::visits));
        Optional<Estimate> solved = estimates.stream()
                .filter(one -> one.exact().isPresent())
                .max(Comparator.comparingDouble(Estimate::value).thenComparingLong(Estimate::visits));
        return solved.filter(one -> open.isEmpty()
                        || (one.value() > 0 && one.value() >= open.get().value()))
                .or(() -> open)
                .orElseThrow()
                .move();
    }

    /** The move after which the role is nearest to its goal, beside the others. */
    private int nearest(List<Estimate> estimates, Node position, int role) {
        List<int[]> joints = estimates.stream()
                .map(estimate -> IntStream.range(0, position.legal().length)
                        .map(one -> one == role ? estimate.move() : position.legal()[one][0])
                        .toArray())
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(joints, new Random(random.nextLong()));
        List<int[]> tried = joints.subList(0, Math.min(joints.size(), machine.width()));
        ToIntFunction<Node> lead = node -> known.heuristics().stream()
                .mapToInt(one -> (one.role() == role ? -known.heuristics().size() : 1)
                        * one.distance(node.state(), new int[one.nodes().size()]))
                .sum();
        return machine.next(Collections.nCopies(tried.size(), position.state()), tried, Budget.unlimited()).stream()
                .map(node -> Map.entry(node.joint()[role], lead.applyAsInt(node)))
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    private int draw(double[] weights) {
        double left = random.nextDouble() * Arrays.stream(weights).sum();
        int drawn = 0;
        for (int at = 0; at < weights.length && left >= 0; left -= weights[at++]) {
            drawn = weights[at] > 0 ? at : drawn;
        }
        return drawn;
    }
}
