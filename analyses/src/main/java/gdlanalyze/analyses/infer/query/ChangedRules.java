package gdlanalyze.analyses.infer.query;

import gdlanalyze.analyses.check.compare.Difference;
import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Differential provenance: from an atom that holds in just one of two versions, it follows the conditions that differ too, back through
 * the play, to rules that the other version lacks.
 */
public final class ChangedRules {
    private static final int MAX_TERMS = 3;
    private static final int MAX_RULES = 3;

    private final Side older;
    private final Side newer;
    private final Set<Visit> visited = new HashSet<>();

    /** {@code changed} has the rules that the other version lacks, and {@code symbols} all names of this one. */
    private record Side(Trace trace, Set<Span> changed, Set<String> symbols, Map<Span, Cause> causes) {
        Side(RuleMachine machine, RuleMachine other, Play play) {
            this(
                    new Trace(machine, play),
                    lacking(machine.game().sheet(), other.game().sheet()),
                    machine.game().sheet().symbols(),
                    new LinkedHashMap<>());
        }

        void blame(Cause cause) {
            if (changed.contains(cause.span()) && !cause.span().equals(Span.START) && causes.size() < MAX_RULES) {
                causes.putIfAbsent(cause.span(), cause);
            }
        }
    }

    private record Visit(boolean inOld, Struct atom, int step) {}

    public ChangedRules(RuleMachine older, RuleMachine newer, Sameness.Different different) {
        Play play = different.witness().play();
        this.older = new Side(older, newer, play);
        this.newer = new Side(newer, older, play);
        for (Difference difference : different.differences()) {
            int step = play.length() - (difference.what() == Difference.What.PERCEPT ? 1 : 0);
            difference.onlyOld().stream().limit(MAX_TERMS).forEach(term -> follow(true, difference.atom(term), step));
            difference.onlyNew().stream().limit(MAX_TERMS).forEach(term -> follow(false, difference.atom(term), step));
        }
    }

    public List<Cause> inOld() {
        return List.copyOf(older.causes().values());
    }

    public List<Cause> inNew() {
        return List.copyOf(newer.causes().values());
    }

    private static Set<Span> lacking(RuleSheet sheet, RuleSheet other) {
        Set<Struct> theirs = other.rules().stream().map(SourceRule::canonical).collect(Collectors.toSet());
        return sheet.rules().stream()
                .filter(rule -> !theirs.contains(rule.canonical()))
                .map(SourceRule::span)
                .collect(Collectors.toSet());
    }

    /** The atom holds at that step in one version, and not in the other. */
    private void follow(boolean inOld, Struct atom, int step) {
        if (atom.signature().equals(Keywords.TRUE)) {
            follow(inOld, Keywords.atom(step == 0 ? Keywords.INIT : Keywords.NEXT, atom.arg(0)), Math.max(0, step - 1));
            return;
        }
        if (!visited.add(new Visit(inOld, atom, step))) {
            return;
        }
        Side has = inOld ? older : newer;
        Side lacks = inOld ? newer : older;
        ProofTree proof = has.trace().prove(atom, step).get(0);
        Span rule = proof.rule().orElseThrow();
        Optional<Literal.Atom> earlier = proof.premises().stream()
                .flatMap(premise -> premise.literal() instanceof Literal.Atom one ? Stream.of(one) : Stream.empty())
                .filter(one -> (!has.changed().contains(rule) || isKnownTo(lacks, one.atom()))
                        && lacks.trace().holds(one.atom(), step) != one.positive())
                .findFirst();
        if (earlier.isPresent()) {
            follow(inOld == earlier.get().positive(), earlier.get().atom(), step);
            return;
        }
        has.blame(has.trace().gives(rule, atom, step));
        Answerer.failures(lacks.trace().at(step), atom).stream()
                .filter(failure -> lacks.changed().contains(failure.rule().orElseThrow()))
                .findFirst()
                .ifPresent(failure -> lacks.blame(lacks.trace().misses(failure, atom, step)));
    }

    /** A renamed fluent or helper differs in name alone, and so leads to no cause. */
    private static boolean isKnownTo(Side side, Struct atom) {
        Struct named = atom.signature().equals(Keywords.TRUE) ? (Struct) atom.arg(0) : atom;
        return side.symbols().contains(named.name());
    }
}
