package gdlanalyze.analyses.infer.structure;

import gdlanalyze.analyses.check.inquiry.Agenda;
import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the step counters and the turn markers among the singletons. */
final class Clocks {
    private static final int LEAST_STEPS = 3;
    private static final int MAX_MARKERS = 24;

    private final Circuit circuit;
    private final Aig gates;
    private final Agenda agenda;
    private final Transitions seen;
    private final int[] hasChoice;

    Clocks(Circuit circuit, Agenda agenda, Transitions seen) {
        this.circuit = circuit;
        this.gates = circuit.gates();
        this.agenda = agenda;
        this.seen = seen;
        this.hasChoice = IntStream.range(0, circuit.roles())
                .map(role -> gates.and(Aig.not(circuit.terminal()), gates.atLeastTwo(circuit.legalOf(role))))
                .toArray();
    }

    /** That no two roles ever have a choice at once. */
    Supplier<Structure.Trait> alternating() {
        Supplier<Answer> together = agenda.ask(Obligation.ofState(gates.atLeastTwo(hasChoice)));
        return () -> Structure.Trait.unless(together.get());
    }

    /** Whether play has seen the members of a singleton follow each other in one line. */
    static boolean looksLikeACounter(List<Family.Member> group, Transitions seen) {
        List<Family.Member> path = seen.path(group);
        return path.size() >= LEAST_STEPS
                && seen.after(path.get(path.size() - 1)).isEmpty();
    }

    Supplier<Optional<Structure.StepCounter>> stepCounter(Layout.Mutex singleton) {
        List<Family.Member> group = singleton.family().members().toList();
        if (!looksLikeACounter(group, seen)) {
            return Optional::empty;
        }
        // Play may not have reached the end of a long counter, but the circuit says how most go on.
        Set<Family.Member> line = new LinkedHashSet<>(seen.path(group));
        Map<Integer, Family.Member> byCause = new HashMap<>();
        group.forEach(member -> byCause.put(member.next(), member));
        Family.Member at = byCause.get(List.copyOf(line).get(line.size() - 1).holds());
        while (at != null && line.add(at)) {
            at = byCause.get(at.holds());
        }
        List<Family.Member> path = List.copyOf(line);
        // After its last value a counter is gone for good: it neither goes on from there, nor starts again later.
        int running = gates.or(Family.holds(path.subList(0, path.size() - 1)));
        int goesOn = gates.and(
                Aig.not(running),
                gates.or(group.stream().mapToInt(Family.Member::next).toArray()));
        Supplier<Answer> skips = agenda.ask(Obligation.ofMove(gates.or(
                goesOn, strays(path.subList(0, path.size() - 1), path.subList(1, path.size())))));
        return () -> skips.get().occurs()
                ? Optional.empty()
                : Optional.of(new Structure.StepCounter(
                        path.stream().map(Family.Member::term).toList(),
                        singleton.evidence().and(Evidence.that(skips.get()))));
    }

    Supplier<Optional<Structure.Turns>> turns(Layout.Mutex singleton) {
        List<Family.Member> group = singleton.family().members().toList();
        if (group.size() > MAX_MARKERS || circuit.roles() < 2 || looksLikeACounter(group, seen)) {
            return Optional::empty;
        }
        List<Family.Member> path = seen.path(group);
        Set<Family.Member> afterLast = path.isEmpty() ? Set.of() : seen.after(path.get(path.size() - 1));
        boolean round = !path.isEmpty() && afterLast.equals(Set.of(path.get(0)));
        List<Family.Member> markers =
                round ? Stream.concat(path.stream(), group.stream()).distinct().toList() : group;
        List<Family.Member> following = new ArrayList<>(path);
        Collections.rotate(following, -1);
        Supplier<Answer> outOfTurn = agenda.ask(Obligation.ofMove(round ? strays(path, following) : Aig.TRUE));
        List<List<Supplier<Answer>>> choices = markers.stream()
                .map(marker -> Arrays.stream(hasChoice)
                        .mapToObj(choice -> agenda.ask(Obligation.ofState(gates.and(marker.holds(), choice))))
                        .toList())
                .toList();
        return () -> {
            boolean fixed = round && !outOfTurn.get().occurs();
            // Only a step that was seen to leave the round shows that there is none.
            Evidence order =
                    fixed ? Evidence.that(outOfTurn.get()) : afterLast.isEmpty() ? seen.evidence() : Evidence.proved();
            Evidence evidence = singleton.evidence().and(order);
            int used = fixed ? path.size() : markers.size();
            List<OptionalInt> movers = new ArrayList<>();
            for (List<Supplier<Answer>> ofMarker : choices.subList(0, used)) {
                int[] choosers = IntStream.range(0, ofMarker.size())
                        .filter(role -> ofMarker.get(role).get().occurs())
                        .toArray();
                if (choosers.length > 1) {
                    return Optional.empty();
                }
                movers.add(Arrays.stream(choosers).findFirst());
                evidence = evidence.and(Evidence.that(ofMarker.stream()
                        .map(Supplier::get)
                        .filter(answer -> !answer.occurs())
                        .toArray(Answer[]::new)));
            }
            return movers.stream().flatMapToInt(OptionalInt::stream).distinct().count() < 2
                    ? Optional.empty()
                    : Optional.of(new Structure.Turns(
                            markers.stream()
                                    .limit(used)
                                    .map(Family.Member::term)
                                    .toList(),
                            movers,
                            fixed,
                            evidence));
        };
    }

    /** True if one of the members holds, and its counterpart does not hold next. */
    private int strays(List<Family.Member> from, List<Family.Member> to) {
        return gates.or(IntStream.range(0, from.size())
                .map(i -> gates.and(from.get(i).holds(), Aig.not(to.get(i).next())))
                .toArray());
    }
}
