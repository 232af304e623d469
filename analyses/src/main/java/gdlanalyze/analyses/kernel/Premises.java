package gdlanalyze.analyses.kernel;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.encoding.Sat;
import gdlanalyze.analyses.sat.encoding.Solvers;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.analyses.sat.cases.Branch;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The constraints that a {@link CertificateChecker} has let in so far, and what they rule out. */
final class Premises {
    private final TimeFrame now;
    private final CertificateChecker.Hints hints;
    private final Solvers solvers;
    private final Budget budget;
    private final List<Constraint> all = new ArrayList<>();
    // Each maps to its literal, once that is needed.
    private final IdentityHashMap<Constraint, OptionalInt> members = new IdentityHashMap<>();
    private final Map<Integer, List<Constraint>> byNode = new HashMap<>();
    private final IntHashSet refuted = new IntHashSet();
    // For questions without a hint, a solver that has the first so many.
    private final Sat whole;
    private int loaded;

    Premises(TimeFrame now, CertificateChecker.Hints hints, Solvers solvers, Budget budget) {
        this.now = now;
        this.hints = hints;
        this.solvers = solvers;
        this.budget = budget;
        this.whole = new Sat(now.logic());
    }

    void add(Constraint constraint) {
        all.add(constraint);
        members.put(constraint, OptionalInt.empty());
        for (int literal : constraint instanceof Constraint.AtMost ? new int[0] : constraint.literals()) {
            byNode.computeIfAbsent(Aig.node(literal), unused -> new ArrayList<>())
                    .add(constraint);
        }
    }

    boolean imply(Lemma lemma, Circuit circuit) {
        if (lemma.cuts().length == 0) {
            return exclude(Branch.whole(Aig.not(lemma.constraint().encode(now))));
        }
        IntFunction<Stream<Constraint>> premises = node -> byNode.getOrDefault(node, List.of()).stream();
        return Lemma.derive(
                        circuit,
                        lemma.constraint(),
                        IntHashSet.from(lemma.cuts())::contains,
                        premises,
                        Long.MAX_VALUE,
                        budget)
                .isPresent();
    }

    /** Whether one of the constraints is just this literal. */
    boolean state(int literal) {
        return all.stream()
                .anyMatch(one ->
                        one instanceof Constraint.AtLeastOne && Arrays.equals(one.literals(), new int[] {literal}));
    }

    boolean exclude(List<Branch> branches) {
        return branches.stream().allMatch(this::exclude);
    }

    boolean exclude(Branch branch) {
        if (excludeAsHinted(branch.loose())
                || excludeAsHinted(branch.legal().getAsInt())
                || excludeAsHinted(branch.exact().getAsInt())) {
            return true;
        }
        for (; loaded < all.size(); loaded++) {
            whole.add(literal(all.get(loaded)));
        }
        return !whole.isSatisfiable(budget, branch.exact().getAsInt());
    }

    private boolean excludeAsHinted(int question) {
        if (question == Aig.FALSE || refuted.contains(question)) {
            return true;
        }
        Optional<List<Constraint>> hint =
                hints.premises(question).filter(given -> given.stream().allMatch(members::containsKey));
        if (hint.isEmpty()) {
            return false;
        }
        int[] assumptions = IntStream.concat(
                        IntStream.of(question), hint.get().stream().mapToInt(this::literal))
                .toArray();
        return solvers.solve(assumptions, false, Long.MAX_VALUE, budget) instanceof Solvers.Refuted
                && refuted.add(question);
    }

    private int literal(Constraint member) {
        int literal = requireNonNull(members.get(member)).orElseGet(() -> member.encode(now));
        members.put(member, OptionalInt.of(literal));
        return literal;
    }
}
