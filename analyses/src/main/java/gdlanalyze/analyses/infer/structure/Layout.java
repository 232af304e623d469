package gdlanalyze.analyses.infer.structure;

import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.inquiry.Snapshot;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.infer.types.Order;
import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fluents that exclude each other, and the boards, singletons and amounts among them. */
public record Layout(List<Mutex> mutexes, List<Board> boards, List<Amount> amounts) {
    private static final int MAX_ARITY = 5;
    private static final int LEAST_PLACES = 3;

    /**
     * Each place of a family has at most one value.
     *
     * @param full whether it always has one, too
     */
    public record Mutex(Family family, boolean full, Evidence evidence) {
        /** Whether there is one place only, so that at most one fluent of the name holds. */
        public boolean isSingleton() {
            return Integer.bitCount(family.free()) == family.name().arity();
        }
    }

    /** A coordinate of a board: its argument, its values, and the relation that says which are neighbours. */
    public record Axis(int argument, List<Term> values, Optional<Signature> adjacency) {}

    /**
     * Places with coordinates, each with at most one content.
     *
     * @param empty the content of an empty place; absent if such a place has no fluent, or none stands out
     * @param neighbours relations whose tuples are pairs of places
     */
    public record Board(
            Mutex mutex, List<Axis> axes, List<Term> contents, Optional<Term> empty, List<Signature> neighbours) {}

    /** Places whose values are in an order, such as scores or the sizes of heaps. */
    public record Amount(Mutex mutex, Order order) {}

    /** Names for the boards' coordinates. Nothing in the rules says which way one runs, so none is called a row. */
    public Map<Slot, String> axisNames() {
        Map<Slot, String> names = new HashMap<>();
        for (Board board : boards) {
            for (int i = 0; i < board.axes().size(); i++) {
                names.put(
                        Slot.ofFunction(
                                board.mutex().family().name(),
                                board.axes().get(i).argument()),
                        board.axes().size() == 1 ? "place" : "coordinate");
            }
        }
        return names;
    }

    /** Finds it, among the fluents that {@code types} lists. */
    public static Layout of(Inquiry inquiry, Types types, List<Order> orders, RuleMachine machine, Budget budget) {
        List<Mutex> mutexes = mutexes(inquiry, new HashSet<>(types.fluents()), Share.MUTEXES.of(budget));
        List<Snapshot> samples = Snapshot.take(inquiry, 2, Share.LAYOUT_SAMPLE.of(budget));
        List<Board> boards = new ArrayList<>();
        List<Amount> amounts = new ArrayList<>();
        Set<Signature> taken = new HashSet<>();
        List<Mutex> likeliest = mutexes.stream()
                .filter(mutex -> Integer.bitCount(mutex.family().free()) == 1)
                .sorted(Comparator.<Mutex, Boolean>comparing(mutex -> !mutex.full())
                        .thenComparing(mutex -> mutex.family().values().size())
                        .thenComparing(mutex -> -mutex.family().free()))
                .toList();
        for (Mutex mutex : likeliest) {
            Family family = mutex.family();
            Optional<Order> order = Order.over(family.values(), orders)
                    .filter(unused -> family.name().arity() <= 2);
            if (order.isPresent() && taken.add(family.name())) {
                amounts.add(new Amount(mutex, order.get()));
            } else if (family.places().size() >= LEAST_PLACES
                    && family.values().size() > 1
                    && !isByRole(family, machine.game())
                    && taken.add(family.name())) {
                boards.add(new Board(
                        mutex,
                        axes(family, orders),
                        family.values(),
                        mutex.full() ? empty(family, inquiry.circuit(), samples) : Optional.empty(),
                        neighbours(family, machine, budget)));
            }
        }
        return new Layout(mutexes, List.copyOf(boards), List.copyOf(amounts));
    }

    private static boolean isByRole(Family family, Game game) {
        return family.name().arity() == 2 && game.roles().containsAll(family.values(1 - family.content()));
    }

    /** For each name, the largest sets of arguments in which no two true fluents differ alone. */
    private static List<Mutex> mutexes(Inquiry inquiry, Set<Struct> possible, Budget budget) {
        Circuit circuit = inquiry.circuit();
        List<Family> families = new ArrayList<>();
        Family.members(circuit).forEach((name, all) -> {
            List<Family.Member> members = all.stream()
                    .filter(member -> possible.contains(member.term()))
                    .toList();
            for (int free = 1; free < 1 << name.arity(); free++) {
                if (name.arity() <= MAX_ARITY
                        || Integer.bitCount(free) == 1
                        || Integer.bitCount(free) == name.arity()) {
                    budget.spend(400L * members.size());
                    Family family = Family.of(name, free, members);
                    if (family.places().size() < members.size() && family.startsSingle()) {
                        families.add(family);
                    }
                }
            }
        });
        BitSet crowded = inquiry.seen(
                families.stream()
                        .map(family -> Obligation.ofState(family.crowded(circuit)))
                        .toList(),
                Share.MUTEX_SAMPLE.of(budget));
        List<Family> sparse = IntStream.range(0, families.size())
                .filter(i -> !crowded.get(i))
                .mapToObj(families::get)
                .toList();
        List<Answer> answers = inquiry.decide(
                sparse.stream()
                        .flatMap(family -> Stream.of(family.crowded(circuit), family.vacant(circuit)))
                        .map(Obligation::ofState)
                        .toList(),
                budget);
        List<Mutex> all = new ArrayList<>();
        for (int i = 0; i < sparse.size(); i++) {
            Answer two = answers.get(2 * i);
            Answer none = answers.get(2 * i + 1);
            if (!two.occurs()) {
                all.add(new Mutex(
                        sparse.get(i), !none.occurs(), none.occurs() ? Evidence.that(two) : Evidence.that(two, none)));
            }
        }
        return all.stream()
                .filter(mutex -> all.stream().noneMatch(other -> covers(other, mutex)))
                .toList();
    }

    private static boolean covers(Mutex wide, Mutex narrow) {
        return wide.family().name().equals(narrow.family().name())
                && wide.family().free() != narrow.family().free()
                && (narrow.family().free() & ~wide.family().free()) == 0;
    }

    private static List<Axis> axes(Family family, List<Order> orders) {
        return IntStream.range(0, family.name().arity())
                .filter(i -> !family.isFree(i))
                .mapToObj(i -> Order.over(family.values(i), orders)
                        .map(order -> new Axis(i, List.<Term>copyOf(order.chain()), Optional.of(order.relation())))
                        .orElseGet(() -> new Axis(i, family.values(i), Optional.empty())))
                .toList();
    }

    /** The one content that every change of a place starts or ends with, or else the one that half of the places start with. */
    private static Optional<Term> empty(Family family, Circuit circuit, List<Snapshot> samples) {
        Set<Term> always = new HashSet<>(family.values());
        BitParallelEvaluator lanes = new BitParallelEvaluator(circuit);
        Schedule schedule = Schedule.of(
                circuit.gates(), family.members().mapToInt(Family.Member::next).toArray());
        for (Snapshot sample : samples) {
            sample.load(lanes);
            lanes.run(schedule);
            for (List<Family.Member> place : family.places().values()) {
                for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                    Map<Term, Long> changes = new HashMap<>();
                    long changed = 0;
                    for (Family.Member member : place) {
                        long bits = (lanes.get(member.holds(), word) ^ lanes.get(member.next(), word))
                                & sample.moving(word);
                        changes.put(member.term().arg(family.content()), bits);
                        changed |= bits;
                    }
                    long any = changed;
                    always.removeIf(value -> changes.getOrDefault(value, 0L) != any);
                }
            }
        }
        Map<Term, Long> initial = family.members()
                .filter(Family.Member::initial)
                .collect(Collectors.groupingBy(member -> member.term().arg(family.content()), Collectors.counting()));
        List<Term> common = family.values().stream()
                .filter(value ->
                        2 * initial.getOrDefault(value, 0L) >= family.places().size())
                .toList();
        return always.size() == 1
                ? always.stream().findFirst()
                : common.size() == 1 ? Optional.of(common.get(0)) : Optional.empty();
    }

    /** Fixed relations between places that hold both ways, and give a place few others. */
    private static List<Signature> neighbours(Family family, RuleMachine machine, Budget budget) {
        int width = family.name().arity() - 1;
        Game game = machine.game();
        return game.graph().defined().stream()
                .filter(relation ->
                        relation.arity() == 2 * width && !game.isDynamic(relation) && !relation.isGenerated())
                .sorted(TermOrder::compare)
                .filter(relation -> Attempt.of(() -> {
                            machine.charge(Share.TABLE_LOOKUP.of(budget));
                            Set<List<List<Term>>> pairs = machine.in(Set.of()).answers(relation.generalAtom()).stream()
                                    .map(atom -> List.of(
                                            atom.args().subList(0, width),
                                            atom.args().subList(width, 2 * width)))
                                    .collect(Collectors.toSet());
                            int places = family.places().size();
                            return pairs.size() >= places
                                    && 2L * pairs.size() <= (long) places * places
                                    && pairs.stream()
                                            .allMatch(pair -> family.places().containsKey(pair.get(0))
                                                    && !pair.get(0).equals(pair.get(1))
                                                    && pairs.contains(List.of(pair.get(1), pair.get(0))));
                        })
                        .result()
                        .orElse(false))
                .toList();
    }
}
