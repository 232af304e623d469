package gdlanalyze.analyses.kernel;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Sat;
import gdlanalyze.analyses.sat.encoding.Solvers;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.analyses.sat.cases.Branch;
import gdlanalyze.analyses.sat.cases.Cases;
import gdlanalyze.analyses.sat.cases.Event;
import gdlanalyze.analyses.sat.cases.Restriction;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Confirms certificates, with solvers of its own. It takes nothing on trust from the search that found them. */
public final class CertificateChecker {
    private final Circuit circuit;
    private final Cases cases;
    private final Hints hints;
    private final Solvers solvers;
    private final Set<Constraint> confirmed = Collections.newSetFromMap(new IdentityHashMap<>());
    // A check that a budget stops goes on from here.
    private final IdentityHashMap<Certificate, Integer> passed = new IdentityHashMap<>();

    /** Says which few constraints should be enough to refute a literal. A wrong hint costs only time. */
    @FunctionalInterface
    public interface Hints {
        Optional<List<Constraint>> premises(int question);
    }

    public CertificateChecker(Cases cases, Hints hints) {
        this.circuit = cases.circuit();
        this.cases = cases;
        this.hints = hints;
        this.solvers = new Solvers(cases.now().logic());
    }

    /**
     * Whether the certificate proves its conclusion.
     *
     * @throws LimitReached if the budget ends first
     */
    public boolean accepts(Certificate certificate, Budget budget) {
        List<Constraint> unconfirmed = certificate.invariants().stream()
                .filter(invariant -> !confirmed.contains(invariant))
                .toList();
        if (!holdInitially(unconfirmed)) {
            return false;
        }
        Premises known = new Premises(cases.now(), hints, solvers, budget);
        certificate.invariants().forEach(known::add);
        int place = 0;
        for (Lemma lemma : certificate.lemmas()) {
            if (!passes(
                    certificate,
                    place++,
                    () -> confirmed.contains(lemma.constraint()) || known.imply(lemma, circuit))) {
                return false;
            }
            known.add(lemma.constraint());
        }
        for (Constraint invariant : certificate.invariants()) {
            if (!passes(
                    certificate,
                    place++,
                    () -> confirmed.contains(invariant)
                            || known.exclude(cases.of(invariant.breaks(), new Restriction(), budget)))) {
                return false;
            }
        }
        confirmed.addAll(certificate.invariants());
        certificate.lemmas().forEach(lemma -> confirmed.add(lemma.constraint()));
        if (certificate.conclusion() instanceof Certificate.Never never) {
            return (never.depth() == 0 && known.state(Aig.not(never.literal())))
                    || (isNeverEarly(never, budget) && known.exclude(Branch.whole(never.late(cases.now()))));
        }
        if (certificate.conclusion() instanceof Certificate.NoMove noMove) {
            return known.exclude(cases.of(noMove.event(), new Restriction(), budget));
        }
        return !(certificate.conclusion() instanceof Certificate.Ends ends) || descends(ends.ranking(), known, budget);
    }

    /** Whether an earlier certificate showed that this very constraint holds in every reachable state. */
    public boolean hasConfirmed(Constraint constraint) {
        return confirmed.contains(constraint);
    }

    private boolean passes(Certificate certificate, int place, BooleanSupplier check) {
        if (place < passed.getOrDefault(certificate, 0)) {
            return true;
        }
        boolean holds = check.getAsBoolean();
        passed.put(certificate, holds ? place + 1 : place);
        return holds;
    }

    private boolean holdInitially(List<Constraint> invariants) {
        int[] literals = invariants.stream()
                .flatMapToInt(one -> Arrays.stream(one.literals()))
                .toArray();
        BitParallelEvaluator lanes = BitParallelEvaluator.inInitialState(circuit, literals);
        return isOfStates(literals)
                && invariants.stream().allMatch(invariant -> (invariant.violations(lanes, 0) & 1) == 0);
    }

    /** What reads the moves has no value in a state alone. */
    private boolean isOfStates(int[] literals) {
        int firstMove = Aig.node(circuit.does(0));
        return circuit.gates()
                .cone(literals)
                .get(firstMove, firstMove + circuit.moves())
                .isEmpty();
    }

    private boolean isNeverEarly(Certificate.Never never, Budget budget) {
        FormulaStore logic = new FormulaStore();
        Sat sat = new Sat(logic);
        TimeFrame frame = TimeFrame.initial(logic, circuit);
        for (int step = 0; step < never.depth(); step++) {
            if (step > 0) {
                sat.add(frame.stepping());
                frame = frame.next();
            }
            if (sat.isSatisfiable(budget, frame.literal(never.literal()))) {
                return false;
            }
        }
        return true;
    }

    private boolean descends(Ranking ranking, Premises known, Budget budget) {
        Restriction frozen = new Restriction();
        boolean oneWay = ranking.layers().stream().allMatch(Layer.OneWay.class::isInstance);
        if (ranking.stride() < 1
                || !isOfStates(Condition.literals(ranking.conditions()))
                || (ranking.steady() && !(oneWay && known.exclude(cases.of(ranking.unsteady(), frozen, budget))))) {
            return false;
        }
        for (Layer layer : ranking.layers()) {
            for (Event rise : layer.rises()) {
                if (!known.exclude(cases.of(rise, frozen, budget))) {
                    return false;
                }
            }
            frozen = frozen.and(layer.stays());
        }
        return ranking.stride() == 1
                ? known.exclude(cases.of(Event.ANY, frozen, budget))
                : known.exclude(Branch.whole(ranking.stalls(cases.now())));
    }
}
