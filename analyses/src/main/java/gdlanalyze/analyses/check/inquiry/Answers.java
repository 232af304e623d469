package gdlanalyze.analyses.check.inquiry;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Results;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Budget;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the portfolio has found out about a list of questions, by their positions. */
final class Answers implements Results {
    final Map<Integer, Answer> found = new TreeMap<>();
    private final int count;

    Answers(int count) {
        this.count = count;
    }

    @Override
    public Set<Target> open() {
        return IntStream.range(0, count)
                .filter(i -> !found.containsKey(i))
                .mapToObj(Target::probe)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public void reach(Target target, Play play, Method method, Budget budget) {
        found.put(target.role(), new Answer.Occurs());
    }

    @Override
    public void exclude(Target target, Method method) {
        found.put(target.role(), new Answer.Never(Optional.empty()));
    }

    @Override
    public void prove(Target target, ProofSearch.Excluded proof) {
        found.put(target.role(), new Answer.Never(Optional.of(proof.argument())));
    }
}
