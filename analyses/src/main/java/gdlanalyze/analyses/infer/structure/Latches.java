package gdlanalyze.analyses.infer.structure;

import gdlanalyze.analyses.check.inquiry.Agenda;
import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the fluents that keep a value for good, and those of them that bound a score. */
final class Latches {
    private static final int MAX_GOAL_LATCHES = 48;
    private static final int LEAST_ENDINGS = 300;

    /** That a fluent has a value. */
    private record Setting(Family.Member member, boolean value) {
        int now() {
            return member.holds() ^ (value ? 0 : 1);
        }

        int next() {
            return member.next() ^ (value ? 0 : 1);
        }
    }

    private final Inquiry inquiry;
    private final Circuit circuit;
    private final Agenda agenda;
    private final Map<List<Setting>, Supplier<Answer>> groups = new LinkedHashMap<>();
    private final Supplier<Answer> anyRemoved;

    Latches(Inquiry inquiry, Set<Struct> possible, Agenda agenda, Budget budget) {
        this.inquiry = inquiry;
        this.circuit = inquiry.circuit();
        this.agenda = agenda;
        List<Family.Member> members =
                Family.members(circuit).values().stream().flatMap(List::stream).toList();
        // A value that a fluent starts with and keeps is a constant, not a latch.
        List<Setting> all = members.stream()
                .filter(member -> possible.contains(member.term()) && member.holds() != Aig.TRUE)
                .map(member -> new Setting(member, !member.initial()))
                .toList();
        // It must be seen to be kept through a move, or a fluent of the last state alone would count.
        BitSet seen = inquiry.seen(
                all.stream()
                        .flatMap(one -> Stream.of(lost(List.of(one)), one.now()))
                        .map(Obligation::ofMove)
                        .toList(),
                budget);
        IntStream.range(0, all.size())
                .filter(i -> !seen.get(2 * i) && seen.get(2 * i + 1))
                .mapToObj(all::get)
                .collect(Collectors.groupingBy(
                        one -> one.member().term().signature() + " " + one.value(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(group -> groups.put(group, agenda.ask(Obligation.ofMove(lost(group)))));
        this.anyRemoved = agenda.ask(Obligation.ofMove(circuit.gates()
                .or(IntStream.range(0, circuit.fluents())
                        .map(f -> circuit.gates().and(circuit.holds(f), Aig.not(circuit.next()[f])))
                        .toArray())));
    }

    boolean keepsEveryFluent() {
        return anyRemoved.get().isNever();
    }

    List<Structure.Latch> found() {
        List<Structure.Latch> latches = new ArrayList<>();
        groups.forEach((group, lost) -> {
            if (!lost.get().occurs()) {
                latches.add(new Structure.Latch(
                        group.stream().map(one -> one.member().term()).toList(),
                        group.get(0).value(),
                        Evidence.that(lost.get())));
            }
        });
        return latches;
    }

    /** Guesses bounds from the endings of random play, and asks whether an ending can break them. */
    List<Supplier<Optional<Structure.GoalLatch>>> goalLatches(Budget budget) {
        List<Setting> settings = groups.keySet().stream().flatMap(List::stream).toList();
        long[][] endings = countEndings(settings, budget);
        List<Supplier<Optional<Structure.GoalLatch>>> found = new ArrayList<>();
        int index = 0;
        for (Map.Entry<List<Setting>, Supplier<Answer>> group : groups.entrySet()) {
            for (Setting setting : group.getKey()) {
                long[] counts = endings[index++];
                for (int role : inquiry.signals().players()) {
                    IntSummaryStatistics with = scores(role, counts);
                    IntSummaryStatistics any = scores(role, endings[settings.size()]);
                    if (with.getCount() > 0
                            && (with.getMin() > any.getMin() || with.getMax() < any.getMax())
                            && found.size() < MAX_GOAL_LATCHES) {
                        found.add(ask(
                                setting,
                                role,
                                with,
                                Arrays.stream(circuit.goalsOf(role))
                                        .mapToLong(goal -> counts[goal])
                                        .sum(),
                                group.getValue()));
                    }
                }
            }
        }
        return found;
    }

    private Supplier<Optional<Structure.GoalLatch>> ask(
            Setting setting, int role, IntSummaryStatistics bounds, long endings, Supplier<Answer> lost) {
        int outside = circuit.gates()
                .or(Arrays.stream(circuit.goalsOf(role))
                        .filter(goal -> score(goal) < bounds.getMin() || score(goal) > bounds.getMax())
                        .map(goal -> circuit.goals()[goal])
                        .toArray());
        Supplier<Answer> broken =
                agenda.ask(Obligation.ofState(circuit.gates().and(circuit.terminal(), setting.now(), outside)));
        return () ->
                lost.get().occurs() || broken.get().occurs() || (!broken.get().isNever() && endings < LEAST_ENDINGS)
                        ? Optional.empty()
                        : Optional.of(new Structure.GoalLatch(
                                setting.member().term(),
                                setting.value(),
                                role,
                                bounds.getMin(),
                                bounds.getMax(),
                                Evidence.that(lost.get(), broken.get())));
    }

    /** For each setting, and last for none, how often a play ended with it and with each goal. */
    private long[][] countEndings(List<Setting> settings, Budget budget) {
        long[][] counts = new long[settings.size() + 1][circuit.goals().length];
        inquiry.sample(
                (lanes, states, moves) -> {
                    long work = 0;
                    for (int at = 0; at < BitParallelEvaluator.WORDS * circuit.goals().length; at++) {
                        int word = at % BitParallelEvaluator.WORDS;
                        long ends = lanes.get(circuit.terminal(), word)
                                & lanes.get(circuit.goals()[at / BitParallelEvaluator.WORDS], word);
                        for (int i = 0; ends != 0 && i <= settings.size(); i++, work += 4) {
                            counts[i][at / BitParallelEvaluator.WORDS] += Long.bitCount(ends
                                    & lanes.get(
                                            i < settings.size()
                                                    ? settings.get(i).now()
                                                    : Aig.TRUE,
                                            word));
                        }
                    }
                    return work;
                },
                budget);
        return counts;
    }

    private IntSummaryStatistics scores(int role, long[] counts) {
        return Arrays.stream(circuit.goalsOf(role))
                .filter(goal -> counts[goal] > 0 && score(goal) >= 0)
                .map(this::score)
                .summaryStatistics();
    }

    private int score(int goal) {
        return Scores.number(circuit.game().goals().get(goal).value()).orElse(-1);
    }

    private int lost(List<Setting> settings) {
        return circuit.gates()
                .or(settings.stream()
                        .mapToInt(one -> circuit.gates().and(one.now(), Aig.not(one.next())))
                        .toArray());
    }
}
