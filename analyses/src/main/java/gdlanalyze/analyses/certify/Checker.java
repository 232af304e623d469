package gdlanalyze.analyses.certify;

import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Confirms certificates with fresh solvers. It shares only the encoding of the circuit with the methods that find them, so
 * a mistake in one of those costs a verdict and never makes a false one.
 */
public final class Checker {
    private final Circuit circuit;
    // Shown by earlier certificates to hold in every reachable state. Arrays make these compare by identity.
    private final Set<Constraint> confirmed = Collections.newSetFromMap(new IdentityHashMap<>());

    public Checker(Circuit circuit) {
        this.circuit = circuit;
    }

    /**
     * Whether the certificate proves its conclusion.
     *
     * @throws gdlanalyze.datalog.budget.LimitReached if the budget ends first
     */
    public boolean accepts(Certificate certificate, Budget budget) {
        List<Constraint> unconfirmed = certificate.invariants().stream().filter(invariant -> !confirmed.contains(invariant)).toList();
        if (!holdInitially(unconfirmed)) {
            return false;
        }
        Sat sat = new Sat(budget);
        Frame now = Frame.any(sat, circuit);
        certificate.invariants().forEach(invariant -> sat.add(invariant.encode(sat, now)));
        for (Constraint lemma : certificate.lemmas()) {
            int holds = lemma.encode(sat, now);
            if (!confirmed.contains(lemma) && sat.isSatisfiable(Gates.not(holds))) {
                return false;
            }
            sat.add(holds);
        }
        for (Constraint invariant : unconfirmed) {
            int kept = invariant.encode(sat, now.next());
            if (sat.isSatisfiable(now.stepping(), Gates.not(kept))) {
                return false;
            }
            sat.add(Gates.not(now.stepping()), kept);
        }
        confirmed.addAll(certificate.invariants());
        confirmed.addAll(certificate.lemmas());
        if (certificate.conclusion() instanceof Certificate.Never never) {
            return isNeverEarly(never, budget) && isNeverLate(never, sat, now);
        }
        if (certificate.conclusion() instanceof Certificate.NoMove noMove) {
            return !sat.isSatisfiable(noMove.encode(sat, now), now.stepping());
        }
        return !(certificate.conclusion() instanceof Certificate.Ends ends) || descends(ends.ranking(), sat, now);
    }

    private boolean holdInitially(List<Constraint> invariants) {
        Lanes lanes = Lanes.inInitialState(circuit, invariants.stream().flatMapToInt(one -> Arrays.stream(one.literals())).toArray());
        return invariants.stream().allMatch(invariant -> (invariant.violations(lanes, 0) & 1) == 0);
    }

    private boolean isNeverEarly(Certificate.Never never, Budget budget) {
        Sat sat = new Sat(budget);
        Frame frame = Frame.initial(sat, circuit);
        for (int step = 0; step < never.depth(); step++) {
            if (step > 0) {
                sat.add(frame.stepping());
                frame = frame.next();
            }
            if (sat.isSatisfiable(frame.literal(never.literal()))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isNeverLate(Certificate.Never never, Sat sat, Frame first) {
        for (int step = 0; step < never.depth(); step++) {
            sat.add(Gates.not(first.after(step).literal(never.literal())));
            sat.add(first.after(step).stepping());
        }
        return !sat.isSatisfiable(first.after(never.depth()).literal(never.literal()));
    }

    private static boolean descends(Ranking ranking, Sat sat, Frame first) {
        sat.add(first.stepping());
        List<Ranking.Condition> all = ranking.layers().stream().flatMap(List::stream).toList();
        if (ranking.stride() < 1 || (ranking.steady() && sat.isSatisfiable(Gates.not(sat.atMostOne(rises(all, sat, first)))))) {
            return false;
        }
        for (List<Ranking.Condition> layer : ranking.layers()) {
            for (int rise : rises(layer, sat, first)) {
                if (sat.isSatisfiable(rise)) {
                    return false;
                }
                sat.add(Gates.not(rise));
            }
            Ranking.freeze(layer, Gates.TRUE, sat, first);
        }
        Frame frame = first;
        for (int step = 0; step < ranking.stride(); step++) {
            sat.add(frame.stepping());
            frame = Ranking.freeze(all, Gates.TRUE, sat, frame);
        }
        return !sat.isSatisfiable();
    }

private static int[] rises(List<Ranking.Condition> conditions, Sat sat, Frame frame) {
        return conditions.stream().mapToInt(one -> sat.and(Gates.not(one.encode(sat, frame)), one.encode(sat, frame.next()))).toArray();
    }
}
