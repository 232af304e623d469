package gdlanalyze.analyses.prove;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.certify.Certificate;
import gdlanalyze.analyses.certify.Count;
import gdlanalyze.analyses.explore.Sampler;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for a number of pieces that only falls, or only rises, even though the pieces move about. */
final class Dwindling {
    private static final int SAMPLE_STEPS = 40;
    private static final int MAX_STRIDE = 8;
    private static final int[] REACHES = {3, 12, 30};

    private final Hypotheses hypotheses;
    private final Deque<Count> counts = new ArrayDeque<>();

    /** Keeps the counts that random play never raises, and sometimes lowers. */
    Dwindling(Hypotheses hypotheses, Measures measures, Sampler sampler, List<long[]> landmarks, Budget budget) {
        this.hypotheses = hypotheses;
        List<Count> all = new ArrayList<>(measures.kinds);
        all.add(new Count(
                measures.kinds.stream()
                        .flatMap(kind -> kind.conditions().stream())
                        .toList(),
                0));
        int[] rises = new int[all.size()];
        int[] falls = new int[all.size()];
        budget.spend(sampler.start(landmarks));
        for (int step = 0; step < SAMPLE_STEPS; step++) {
            List<int[]> before =
                    all.stream().map(count -> count.values(sampler.lanes(), 0)).toList();
            int[] moving = IntStream.range(0, Long.SIZE).filter(sampler::isLive).toArray();
            budget.spend(sampler.step(landmarks) + 3000L * all.size());
            for (int i = 0; i < all.size(); i++) {
                int[] after = all.get(i).values(sampler.lanes(), 0);
                for (int lane : moving) {
                    rises[i] += after[lane] > before.get(i)[lane] ? 1 : 0;
                    falls[i] += after[lane] < before.get(i)[lane] ? 1 : 0;
                }
            }
        }
        IntStream.range(0, all.size())
                .filter(i -> (rises[i] == 0) != (falls[i] == 0))
                .boxed()
                .sorted(Comparator.comparingInt(i -> -rises[i] - falls[i]))
                .limit(2)
                .forEach(i -> counts.add(rises[i] == 0 ? all.get(i) : all.get(i).negated()));
    }

    /** Goes on from where a budget stopped it. */
    Optional<Certificate> run() {
        for (; !counts.isEmpty(); counts.remove()) {
            for (int reach : REACHES) {
                Count count = new Count(counts.element().conditions(), reach);
                Hypotheses.Reply reply = hypotheses.ask(
                        hypotheses.now.stepping(),
                        count.change(hypotheses.sat, hypotheses.now).mayRise());
                if (reply instanceof Hypotheses.Refuted neverRises) {
                    Optional<Certificate> found = stride(count, neverRises.by());
                    if (found.isPresent()) {
                        return found;
                    }
                }
                if (!(reply instanceof Hypotheses.Possible)) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Certificate> stride(Count count, List<Candidate> support) {
        IntArrayList stalls = new IntArrayList();
        for (int stride = 1; stride <= MAX_STRIDE; stride++) {
            Frame frame = hypotheses.now.after(stride - 1);
            stalls.add(frame.stepping(), count.change(hypotheses.sat, frame).mayStay());
            Hypotheses.Reply reply = hypotheses.ask(stalls.toArray());
            if (reply instanceof Hypotheses.Refuted refuted) {
                return Optional.of(Hypotheses.certificate(
                        Stream.concat(support.stream(), refuted.by().stream()).toList(),
                        new Certificate.Dwindles(count, stride)));
            }
            if (reply instanceof Hypotheses.TooHard) {
                break;
            }
        }
        return Optional.empty();
    }
}
