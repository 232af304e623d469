package gdlanalyze.analyses.certify;

import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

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
        List<Constraint> unconfirmed = certificate.invariants().stream()
                .filter(invariant -> !confirmed.contains(invariant))
                .toList();
        if (!holdInitially(unconfirmed)) {
            return false;
        }
        Sat sat = new Sat(budget);
        Frame now = Frame.any(sat, circuit);
        Knowledge known = new Knowledge(sat, now);
        certificate.invariants().forEach(known::add);
        for (Lemma lemma : certificate.lemmas()) {
            if (!confirmed.contains(lemma.constraint()) && !known.implies(lemma, budget)) {
                return false;
            }
            known.add(lemma.constraint());
        }
        for (Constraint invariant : unconfirmed) {
            if (known.allows(invariant.mayBreak(sat, now), now.stepping())) {
                return false;
            }
        }
        confirmed.addAll(certificate.invariants());
        certificate.lemmas().forEach(lemma -> confirmed.add(lemma.constraint()));
        if (certificate.conclusion() instanceof Certificate.Never never
                && never.depth() == 0
                && known.states(Gates.not(never.literal()))) {
            return true;
        }
        known.flush();
        if (certificate.conclusion() instanceof Certificate.Dwindles dwindles) {
            return dwindles(dwindles, sat, now);
        }

        if (certificate.conclusion() instanceof Certificate.Never never) {
            return isNeverEarly(never, budget) && isNeverLate(never, sat, now);
        }
        if (certificate.conclusion() instanceof Certificate.NoMove noMove) {
            return !sat.isSatisfiable(noMove.encode(sat, now), now.stepping());
        }
        return !(certificate.conclusion() instanceof Certificate.Ends ends) || descends(ends.ranking(), sat, now);
    }

    /** Whether an earlier certificate showed that this very constraint holds in every reachable state. */
    public boolean hasConfirmed(Constraint constraint) {
        return confirmed.contains(constraint);
    }

    private boolean holdInitially(List<Constraint> invariants) {
        int[] literals = invariants.stream()
                .flatMapToInt(one -> Arrays.stream(one.literals()))
                .toArray();
        Lanes lanes = Lanes.inInitialState(circuit, literals);

        // An invariant that read the moves would be checked here for one joint move only.
        int firstMove = Gates.node(circuit.does(0));
        return circuit.gates()
                        .cone(literals)
                        .get(firstMove, firstMove + circuit.moves())
                        .isEmpty()
                && invariants.stream().allMatch(invariant -> (invariant.violations(lanes, 0) & 1) == 0);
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

    private static boolean dwindles(Certificate.Dwindles claim, Sat sat, Frame first) {
        sat.add(first.stepping());
        Count.Change change = claim.count().change(sat, first);
        if (sat.isSatisfiable(change.mayRise())) {
            return false;
        }
        sat.add(change.mayStay());
        for (int step = 1; step < claim.stride(); step++) {
            sat.add(first.after(step).stepping());
            sat.add(claim.count().change(sat, first.after(step)).mayStay());
        }
        return claim.stride() >= 1 && !sat.isSatisfiable();
    }

    private static boolean descends(Ranking ranking, Sat sat, Frame first) {
        sat.add(first.stepping());
        List<Condition> all = ranking.layers().stream().flatMap(List::stream).toList();
        if (ranking.stride() < 1
                || (ranking.steady() && sat.isSatisfiable(Gates.not(sat.atMostOne(rises(all, sat, first)))))) {
            return false;
        }
        for (List<Condition> layer : ranking.layers()) {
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

    private static int[] rises(List<Condition> conditions, Sat sat, Frame frame) {
        return conditions.stream().mapToInt(one -> one.rises(sat, frame)).toArray();
    }

    /** What is known of the first state. It goes into the solver only when a question needs that. */
    private final class Knowledge {
        private final Sat sat;
        private final Frame now;
        private final List<Constraint> all = new ArrayList<>();
        private final Map<Integer, List<Constraint>> byNode = new HashMap<>();
        private int flushed;

        Knowledge(Sat sat, Frame now) {
            this.sat = sat;
            this.now = now;
        }

        void add(Constraint constraint) {
            all.add(constraint);
            for (int literal : constraint instanceof Constraint.AtMost ? new int[0] : constraint.literals()) {
                byNode.computeIfAbsent(Gates.node(literal), unused -> new ArrayList<>())
                        .add(constraint);
            }
        }

        boolean implies(Lemma lemma, Budget budget) {
            if (lemma.cuts().length == 0) {
                return !allows(Gates.not(lemma.constraint().encode(sat, now)));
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
        boolean states(int literal) {
            return all.stream()
                    .anyMatch(one ->
                            one instanceof Constraint.AtLeastOne && Arrays.equals(one.literals(), new int[] {literal}));
        }

        boolean allows(int... literals) {
            flush();
            return sat.isSatisfiable(literals);
        }

        void flush() {
            for (; flushed < all.size(); flushed++) {
                sat.add(all.get(flushed).encode(sat, now));
            }
        }
    }
}
