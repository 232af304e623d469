package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.lint.sample.PlaySample;
import gdlanalyze.analyses.lint.sample.Shift;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A fluent that steps along a table reaches its end, and disappears while play goes on. */
public final class CounterOverflow implements PlayRule {

    public static final Check RULE = new Check("counter-overflow", Check.Group.SLIP);

    /** A rule that gives a place of a family the value that {@code table} relates to its present one. */
    private record Counter(SourceRule rule, Family family, Struct before, Struct table) {}

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        Inquiry inquiry = played.inquiry().orElse(null);
        if (inquiry == null) {
            played.leaveUnfinished(this);
            checkSample(context, played, report);
            return;
        }
        Circuit circuit = inquiry.circuit();
        List<Counter> counters = counters(Family.all(circuit), context, played.game());
        int[] gone = counters.stream()
                .mapToInt(counter -> circuit.gates()
                        .and(Aig.not(circuit.terminal()), counter.family().vacant(circuit)))
                .toArray();
        List<Answer> answers =
                inquiry.decide(Arrays.stream(gone).mapToObj(Obligation::ofState).toList(), played.budget(Share.SLIP));
        int[] open = IntStream.range(0, gone.length)
                .filter(i -> !answers.get(i).isNever())
                .toArray();
        Map<Integer, Play> plays =
                inquiry.find(Arrays.stream(open).map(i -> gone[i]).toArray(), played.budget(Share.SLIP));
        if (plays.size() < open.length) {
            played.leaveUnfinished(this);
        }
        plays.forEach((i, play) -> played.replay(play)
                .flatMap(witness -> confirm(counters.get(open[i]), witness, context, played))
                .ifPresent(report));
    }

    private void checkSample(LintContext context, PlayContext played, Consumer<Finding> report) {
        PlaySample sample = played.sample(this);
        for (Counter counter : counters(sample.families(), context, played.game())) {
            sample.first(counter.family(), Shift::vanishes)
                    .flatMap(shift -> played.replay(shift.move().play()))
                    .flatMap(witness -> confirm(counter, witness, context, played))
                    .ifPresent(report);
        }
    }

    private static List<Counter> counters(List<Family> families, LintContext context, Game game) {
        return families.stream()
                .filter(family -> family.startsFull() && Integer.bitCount(family.free()) == 1)
                .flatMap(family -> context.rulesOf(Keywords.NEXT).stream()
                        .flatMap(rule -> counter(rule, family, game).stream())
                        .limit(1))
                .toList();
    }

    private static Optional<Counter> counter(SourceRule rule, Family family, Game game) {
        if (!(rule.head().arg(0) instanceof Struct after
                && after.signature().equals(family.name())
                && after.arg(family.content()) instanceof Variable next)) {
            return Optional.empty();
        }
        List<Struct> atoms = rule.requiredAtoms().stream()
                .map(literal -> ((Literal.Atom) literal).atom())
                .toList();
        for (Struct atom : atoms) {
            if (atom.signature().equals(Keywords.TRUE)
                    && atom.arg(0) instanceof Struct before
                    && before.signature().equals(family.name())
                    && family.placeOf(before).equals(family.placeOf(after))
                    && before.arg(family.content()) instanceof Variable present
                    && !present.equals(next)) {
                return atoms.stream()
                        .filter(table -> !game.isDynamic(table.signature())
                                && table.variables().equals(Set.of(present, next)))
                        .findFirst()
                        .map(table -> new Counter(rule, family, before, table));
            }
        }
        return Optional.empty();
    }

    /** The last move must have taken away a value that has no successor. */
    private static Optional<Finding> confirm(
            Counter counter, WitnessValidator.Witness witness, LintContext context, PlayContext played) {
        RuleMachine machine = played.machine();
        List<Set<Struct>> states = machine.statesOf(witness.play());
        Set<Struct> last = states.get(states.size() - 1);
        Family family = counter.family();
        for (Struct fluent : states.size() < 2 || machine.isTerminal(last)
                ? List.<Struct>of()
                : TermOrder.sorted(states.get(states.size() - 2))) {
            Unifier values = new Unifier();
            if (!values.unify(counter.before(), fluent)) {
                continue;
            }
            Struct anyValue = family.pattern(fluent);
            if (last.stream().noneMatch(other -> Unifier.mayOverlap(anyValue, other))
                    && machine.in(last)
                            .answers((Struct) values.resolve(counter.table()))
                            .isEmpty()) {
                played.blame(family.name());
                return Optional.of(Finding.of(RULE.warning(
                                counter.rule().span(),
                                context.sheet().spell(fluent) + " has no successor in "
                                        + context.quote(counter.table().name()) + ", so it disappears "
                                        + Places.when(witness) + ", while play goes on"))
                        .shownBy(witness));
            }
        }
        return Optional.empty();
    }
}
