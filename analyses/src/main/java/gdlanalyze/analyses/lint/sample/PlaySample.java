package gdlanalyze.analyses.lint.sample;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some plays of one game, and the places that hold one value at their start. */
public final class PlaySample {
    private static final int MAX_PLAYS = 40;
    private static final int LEAST_PLAYS = 4;
    private static final int ENOUGH_MOVES = 400;
    private static final int MAX_LENGTH = 200;
    private static final int LEAST_MOVES = 20;

    private final List<Struct> roles;
    private final List<Transcript> plays;
    private final List<List<Transcript.Move>> moves;
    private final Lazy<List<Family>> families = new Lazy<>(this::findFamilies);
    private final IdentityHashMap<Family, List<Shift>> shifts = new IdentityHashMap<>();

    public PlaySample(List<Struct> roles, List<Transcript> plays) {
        this.roles = roles;
        this.plays = List.copyOf(plays);
        this.moves = plays.stream().map(Transcript::moves).toList();
    }

    /** Random plays, of which the budget may cut the last short. */
    public static PlaySample take(RuleMachine machine, long seed, Budget budget) {
        machine.charge(budget);
        SplittableRandom random = new SplittableRandom(seed);
        List<Transcript> plays = new ArrayList<>();
        boolean stopped = false;
        for (int made = 0;
                !stopped && plays.size() < MAX_PLAYS && (made < ENOUGH_MOVES || plays.size() < LEAST_PLAYS); ) {
            List<Playout.Step> steps = new ArrayList<>();
            stopped = Attempt.run(() -> Playout.run(machine, random, MAX_LENGTH, step -> {
                        budget.spend(step.work());
                        return steps.add(step);
                    }))
                    .isPresent();
            if (!steps.isEmpty()) {
                plays.add(new Transcript(steps));
                made += steps.size() - 1;
            }
        }
        return new PlaySample(machine.game().roles(), plays);
    }

    public List<Struct> roles() {
        return roles;
    }

    public List<Transcript> plays() {
        return plays;
    }

    public Stream<Transcript.Move> moves() {
        return moves.stream().flatMap(List::stream);
    }

    /** Whether there is too little play to go by. */
    public boolean isScant() {
        return moves().count() < LEAST_MOVES
                && plays.stream().noneMatch(play -> play.last().stops());
    }

    /** The ways to see the fluents of one name as places that start with one value each, and to which play adds no place. */
    public List<Family> families() {
        return families.get();
    }

    /** Of those with one name, the one that is least often upset. */
    public List<Family> steadiest() {
        Map<Signature, Family> best = new LinkedHashMap<>();
        families()
                .forEach(family ->
                        best.merge(family.name(), family, (one, other) -> upsets(other) < upsets(one) ? other : one));
        return List.copyOf(best.values());
    }

    private long upsets(Family family) {
        return shifts(family).stream().filter(shift -> !shift.replaces()).count();
    }

    /** Play by play, in order. */
    public List<Shift> shifts(Family family) {
        return shifts.computeIfAbsent(
                family,
                unused -> moves.stream()
                        .flatMap(play -> Shift.of(family, play).stream())
                        .toList());
    }

    /** The earliest of its kind in any play. */
    public Optional<Shift> first(Family family, Predicate<Shift> kind) {
        return shifts(family).stream()
                .filter(kind)
                .min(Comparator.comparingInt(shift -> shift.move().number()));
    }

    private List<Family> findFamilies() {
        Set<Struct> initial =
                plays.isEmpty() ? Set.of() : plays.get(0).steps().get(0).state();
        Map<Signature, Set<Struct>> byName = new LinkedHashMap<>();
        TermOrder.sorted(initial).stream()
                .filter(fluent -> fluent.arity() > 0 && fluent.arity() <= Family.MAX_ARITY)
                .forEach(fluent -> byName.computeIfAbsent(fluent.signature(), unused -> new LinkedHashSet<>())
                        .add(fluent));
        moves().flatMap(move -> move.gained().stream())
                .forEach(fluent ->
                        byName.getOrDefault(fluent.signature(), new HashSet<>()).add(fluent));
        List<Family> found = new ArrayList<>();
        byName.forEach((name, fluents) -> {
            int all = (1 << name.arity()) - 1;
            // The value is all of the fluent, all but one argument, or one argument.
            Stream.of(
                            IntStream.of(all),
                            IntStream.range(0, name.arity()).map(arg -> all - (1 << arg)),
                            IntStream.range(0, name.arity()).map(arg -> 1 << (name.arity() - 1 - arg)))
                    .flatMapToInt(masks -> masks)
                    .filter(free -> free != 0)
                    .distinct()
                    .mapToObj(free -> Family.seen(name, free, List.copyOf(fluents), initial))
                    .filter(Family::startsFull)
                    .forEach(found::add);
        });
        return found;
    }
}
