package gdlanalyze.analyses.infer.structure;

import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;

/** For some groups of fluents that exclude each other, which one random play has seen follow which. */
final class Transitions {
    private final IdentityHashMap<Family.Member, Set<Family.Member>> successors = new IdentityHashMap<>();

    private long sampled;

    Transitions(Inquiry inquiry, List<List<Family.Member>> groups, Budget budget) {
        Family.Member[] after = new Family.Member[64];
        int[] turn = {0};
        inquiry.sample(
                (lanes, states, moves) -> {
                    int word = turn[0]++ % BitParallelEvaluator.WORDS;
                    sampled += Long.bitCount(moves[word]);
                    long work = 0;
                    for (List<Family.Member> group : groups) {
                        Arrays.fill(after, null);
                        group.forEach(member -> forEachLane(
                                lanes.get(member.next(), word) & moves[word], lane -> after[lane] = member));
                        for (Family.Member member : group) {
                            Family.Member[] last = {null};
                            forEachLane(lanes.get(member.holds(), word) & moves[word], lane -> {
                                if (after[lane] != null && !Objects.equals(after[lane], last[0])) {
                                    last[0] = after[lane];
                                    successors
                                            .computeIfAbsent(member, unused -> new LinkedHashSet<>())
                                            .add(after[lane]);
                                }
                            });
                        }
                        work += 600 + 12L * group.size();
                    }
                    return work;
                },
                budget);
    }

    /** For what rests on these transitions alone. */
    Evidence evidence() {
        return new Evidence.Observed(sampled);
    }

    Set<Family.Member> after(Family.Member member) {
        return successors.getOrDefault(member, Set.of());
    }

    /** The members from the initial one on, for as long as each has one successor that is new. */
    List<Family.Member> path(List<Family.Member> group) {
        Set<Family.Member> path = new LinkedHashSet<>();
        Family.Member at =
                group.stream().filter(Family.Member::initial).findFirst().orElse(null);
        while (at != null && path.add(at)) {
            at = after(at).size() == 1 ? after(at).iterator().next() : null;
        }
        return List.copyOf(path);
    }

    private static void forEachLane(long lanes, IntConsumer action) {
        for (long bits = lanes; bits != 0; bits &= bits - 1) {
            action.accept(Long.numberOfTrailingZeros(bits));
        }
    }
}
