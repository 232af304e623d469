package gdlanalyze.analyses.lint.rules.frames;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.lint.sample.Transcript;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Something that a move puts down is gone one move later, though it seems meant to stay. It has no frame rule. */
public final class FleetingFluent implements PlayRule {
    public static final Check RULE = new Check("fleeting-fluent", Check.Group.SLIP);

    private static final int LEAST_CASES = 4;
    private static final int TRIED_CASES = 7;
    private static final int FEW_KINDS = 6;

    /** A fluent that one move made, and the move after that. */
    private record Birth(Struct fluent, Transcript.Move next) {
        boolean lasts() {
            return next.keeps(fluent);
        }

        /** The state in which it was made, and the joint move that made it. */
        Playout.Step origin() {
            return next.transcript().steps().get(next.number() - 2);
        }
    }

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        // Epilog keeps each fluent until a rule takes it away.
        if (context.sheet().dialect() == Dialect.EPILOG) {
            return;
        }
        Map<Signature, List<Birth>> byName = new TreeMap<>(TermOrder::compare);
        for (Transcript play : played.sample(this).plays()) {
            List<Transcript.Move> moves = play.moves();
            for (int at = 1; at < moves.size(); at++) {
                for (Struct fluent : moves.get(at - 1).gained()) {
                    byName.computeIfAbsent(fluent.signature(), unused -> new ArrayList<>())
                            .add(new Birth(fluent, moves.get(at)));
                }
            }
        }
        byName.forEach((name, births) -> {
            FluentRules rules = new FluentRules(context, name);
            boolean othersStay = byName.keySet().stream().anyMatch(other -> new FluentRules(context, other).hasFrame());
            if (rules.hasFrame()) {
                oddKind(births)
                        .flatMap(some -> describe(some, "others of its name stay", context, played))
                        .ifPresent(report);
            } else if (othersStay && isLeftBehind(births) && blocksItsOwnMove(births, played.machine())) {
                describe(births, "one that is there already would forbid that move", context, played)
                        .ifPresent(report);
            }
        });
    }

    /** Whether they are not a piece that moves on, which is there from the start and never wholly gone. */
    private static boolean isLeftBehind(List<Birth> births) {
        Set<Struct> kind = births.stream().map(Birth::fluent).collect(Collectors.toSet());
        Signature name = births.get(0).fluent().signature();
        return kind.size() >= LEAST_CASES
                && births.get(0).next().transcript().steps().get(0).state().stream()
                        .noneMatch(fluent -> fluent.signature().equals(name));
    }

    /** Whether each would make the move that makes it illegal, as a piece does that takes up room, while some other would not. */
    private static boolean blocksItsOwnMove(List<Birth> births, RuleMachine machine) {
        // The earliest is the one that the finding shows. The others come from all stages of play, since a first move
        // is often special.
        List<Birth> some = Stream.concat(
                        earliest(births).stream(),
                        IntStream.range(0, TRIED_CASES).mapToObj(at -> births.get(at * births.size() / TRIED_CASES)))
                .toList();
        return some.stream().noneMatch(birth -> allows(birth.fluent(), birth.origin(), machine))
                && some.stream()
                        .anyMatch(birth ->
                                some.stream().anyMatch(other -> allows(other.fluent(), birth.origin(), machine)));
    }

    private static boolean allows(Struct added, Playout.Step step, RuleMachine machine) {
        Set<Struct> state = new HashSet<>(step.state());
        state.add(added);
        return IntStream.range(0, machine.roles())
                .allMatch(role -> machine.in(state)
                        .holds(Keywords.atom(
                                Keywords.LEGAL,
                                machine.game().roles().get(role),
                                step.joint().get(role))));
    }

    /** Those with one value in an argument that has few, if none of them lasts or turns into another, and most others last. */
    private static Optional<List<Birth>> oddKind(List<Birth> births) {
        for (int arg = 0; arg < births.get(0).fluent().arity(); arg++) {
            int at = arg;
            Map<Term, List<Birth>> kinds = births.stream()
                    .collect(Collectors.groupingBy(
                            birth -> birth.fluent().arg(at), LinkedHashMap::new, Collectors.toList()));
            List<List<Birth>> odd = kinds.values().stream()
                    .filter(kind -> kind.stream().noneMatch(Birth::lasts))
                    .toList();
            if (kinds.size() > 1
                    && kinds.size() <= FEW_KINDS
                    && odd.size() == 1
                    && odd.get(0).stream().map(Birth::fluent).distinct().count() >= LEAST_CASES
                    && odd.get(0).stream().allMatch(birth -> leavesNoHeir(birth, at))
                    && 2 * births.stream().filter(Birth::lasts).count()
                            > births.size() - odd.get(0).size()) {
                return Optional.of(odd.get(0));
            }
        }
        return Optional.empty();
    }

    private static boolean leavesNoHeir(Birth birth, int kind) {
        return birth.next().gained().stream()
                .noneMatch(heir -> heir.signature().equals(birth.fluent().signature())
                        && heir.arg(kind).equals(birth.fluent().arg(kind)));
    }

    private static Optional<Birth> earliest(List<Birth> births) {
        return births.stream()
                .filter(birth -> !birth.lasts())
                .min(Comparator.comparingInt(birth -> birth.next().number()));
    }

    private static Optional<Finding> describe(
            List<Birth> births, String though, LintContext context, PlayContext played) {
        return earliest(births)
                .filter(birth -> played.blame(birth.fluent().signature()))
                .flatMap(birth -> played.replay(birth.next().play())
                        .flatMap(witness -> played.replay(birth.next()
                                        .transcript()
                                        .upTo(birth.next().number() - 1))
                                .map(made -> Finding.of(RULE.warning(
                                                new Places(played).ruleSetting(birth.fluent(), made),
                                                context.sheet().spell(birth.fluent()) + " lasts one step: move "
                                                        + made.play().length()
                                                        + " makes it, and no rule keeps it in the next, though "
                                                        + though))
                                        .shownBy(witness))));
    }
}
