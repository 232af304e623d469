package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/**
 * Gives a question to a SAT solver and to a {@link DiagramSolver} in turns of growing length. Questions come in runs of one kind,
 * so whichever answered the last one of that size goes first.
 */
public final class Alternation {
    private static final long FIRST_TURN = 300_000;
    private static final long WORK_PER_NODE = 1500;
    private static final long MOST_FOR_DIAGRAM = 800_000_000;
    private static final int MAX_UNFINISHED = 4;

    private final BitSet diagramLeads = new BitSet();
    private final Map<IntArrayList, Progress> unfinished = new LinkedHashMap<>(MAX_UNFINISHED, 1, true);

    /** The answer, with a core if it came from the diagram. */
    public record Result(SatSolver.Answer answer, Optional<BitSet> core) {}

    /** How far a question has come. */
    private static final class Progress {
        final Lazy<DiagramSolver> diagram;
        long turn;
        long spent;
        boolean isDiagramsTurn;
        boolean hasFailed;

        Progress(Supplier<DiagramSolver> diagram, int nodes, boolean diagramFirst) {
            this.diagram = new Lazy<>(diagram);
            this.turn = FIRST_TURN + WORK_PER_NODE * nodes;
            this.isDiagramsTurn = diagramFirst;
        }
    }

    /** {@code sat} goes on for so much work, up to {@code maxWork} in all. A question that a budget has stopped keeps its place. */
    public Result solve(
            int[] assumptions,
            LongFunction<SatSolver.Answer> sat,
            Supplier<DiagramSolver> diagram,
            int nodes,
            long maxWork,
            Budget budget) {
        int size = Integer.numberOfLeadingZeros(nodes);
        IntArrayList key = IntArrayList.from(assumptions);
        Progress progress =
                unfinished.computeIfAbsent(key, unused -> new Progress(diagram, nodes, diagramLeads.get(size)));
        unfinished.keySet().removeIf(other -> unfinished.size() > MAX_UNFINISHED);
        Result result = new Result(SatSolver.Answer.UNKNOWN, Optional.empty());
        for (long left = maxWork;
                left > 0 && result.answer() == SatSolver.Answer.UNKNOWN;
                progress.isDiagramsTurn ^= true) {
            if (!progress.isDiagramsTurn) {
                long turn = progress.hasFailed ? left : Math.min(left, progress.turn);
                result = new Result(sat.apply(turn), Optional.empty());
                left -= turn;
            } else if (!progress.hasFailed) {
                result = tryDiagram(progress, maxWork, budget);
            }
        }
        if (result.answer() != SatSolver.Answer.UNKNOWN) {
            unfinished.remove(key);
        }
        if (result.answer() == SatSolver.Answer.UNSATISFIABLE) {
            diagramLeads.set(size, result.core().isPresent());
        }
        return result;
    }

    private static Result tryDiagram(Progress progress, long maxWork, Budget budget) {
        Budget share = budget.share(1, Math.min(progress.turn, maxWork));
        Optional<Optional<BitSet>> ended =
                Attempt.of(() -> progress.diagram.get().refute(share)).result();
        budget.closeParts();
        Optional<BitSet> core = ended.flatMap(found -> found);
        if (ended.isEmpty()) {
            budget.spend(0);
        }
        progress.spent += share.used();
        progress.hasFailed = ended.isPresent() || progress.spent > MOST_FOR_DIAGRAM;
        progress.turn = Math.min(2 * progress.turn, MOST_FOR_DIAGRAM);
        return new Result(core.isPresent() ? SatSolver.Answer.UNSATISFIABLE : SatSolver.Answer.UNKNOWN, core);
    }
}
