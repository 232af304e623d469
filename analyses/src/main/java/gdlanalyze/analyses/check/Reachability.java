package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Decides with the whole {@link Portfolio} whether play can make some literals true. The caller must replay the plays. */
public final class Reachability implements Results {
    /** What is known about one literal. */
    public sealed interface Result {}

    /** It is true at the end of this play, on the circuit. */
    public record Reached(Play play, Method method) implements Result {}

    public record Excluded(Method method) implements Result {}

    /** The reason says what was tried. */
    public record Open(Stop stop) implements Result {}

    private final Map<Target, Integer> literals = new LinkedHashMap<>();
    private final Map<Target, Result> results = new HashMap<>();
    private final boolean oneIsEnough;
    private final Portfolio portfolio;

    /** With {@code oneIsEnough}, it stops at the first literal that it reaches. */
    public Reachability(Subject subject, Circuit circuit, int[] asked, Set<Technique> techniques, boolean oneIsEnough) {
        this.oneIsEnough = oneIsEnough;
        for (int literal : asked) {
            Target target = new Target(Target.Kind.ASKED, literals.size());
            literals.put(target, literal);
            if (literal == Aig.FALSE) {
                results.put(target, new Excluded(Method.GROUNDING));
            }
        }
        this.portfolio = new Portfolio(
                subject, new Signals(circuit, new int[0], literals, Map.of()), List.of(), techniques, this);
    }

    /** A result for each literal. */
    public List<Result> decide(Budget budget) {
        Optional<Stop> stopped =
                open().isEmpty() ? Optional.empty() : Attempt.run(() -> portfolio.explore(() -> {}, budget));
        return literals.keySet().stream()
                .map(target -> results.computeIfAbsent(
                        target,
                        open -> new Open(stopped.orElseGet(
                                () -> new Stop(budget.stop().kind(), portfolio.tried(List.of(open)))))))
                .toList();
    }

    /** What {@link #decide} has seen of the game. */
    public Exploration exploration() {
        return portfolio.exploration();
    }

    @Override
    public Set<Target> open() {
        Set<Target> open = new LinkedHashSet<>(literals.keySet());
        open.removeAll(results.keySet());
        return oneIsEnough && results.values().stream().anyMatch(Reached.class::isInstance) ? Set.of() : open;
    }

    @Override
    public boolean wantsAllStates() {
        return false;
    }

    @Override
    public void reach(Target target, Play play, Method method, Budget budget) {
        Result known = results.get(target);
        if (known instanceof Excluded excluded) {
            throw new IllegalStateException(excluded.method().id() + " excluded " + target + ", but a play reaches it");
        }
        if (literals.containsKey(target)
                && !(known instanceof Reached shorter && shorter.play().length() <= play.length())) {
            results.put(target, new Reached(play, method));
        }
    }

    @Override
    public void exclude(Target target, Method method) {
        if (results.putIfAbsent(target, new Excluded(method)) instanceof Reached) {
            throw new IllegalStateException(method.id() + " excluded " + target + ", but a play reaches it");
        }
    }

    @Override
    public void prove(Target target, ProofSearch.Excluded proof) {
        exclude(target, Method.of(proof.technique()));
    }
}
