package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.ground.AtomNames;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The atoms that describe a state, with their literals in the circuit: the fluents, and what is derived from them. */
final class Vocabulary {
    private static final int MAX_RELATION = 30_000;
    private static final int MAX_LEGAL_RELATION = 1500;

    /** An atom, with its arguments flattened to the constants in it. */
    record Word(int literal, Struct atom, List<Term> leaves) {}

    /** Atoms that differ only in their leaves. */
    record Shape(List<Word> words) {
        int leaves() {
            return words.get(0).leaves().size();
        }

        /** The words grouped by their leaves, except those in the set {@code free}. */
        Map<List<Term>, List<Word>> wordGroups(long free) {
            Map<List<Term>, List<Word>> groups = new LinkedHashMap<>();
            for (Word word : words) {
                List<Term> key = new ArrayList<>();
                for (int i = 0; i < leaves(); i++) {
                    if (i >= Long.SIZE || (free >>> i & 1) == 0) {
                        key.add(word.leaves().get(i));
                    }
                }
                groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(word);
            }
            return groups;
        }

        /** The literals of the same groups. */
        Map<List<Term>, int[]> groups(long free) {
            Map<List<Term>, int[]> groups = new LinkedHashMap<>();
            wordGroups(free)
                    .forEach((key, members) -> groups.put(
                            key,
                            members.stream().mapToInt(Word::literal).distinct().toArray()));
            return groups;
        }
    }

    final List<Shape> fluents;
    final List<Shape> derived;
    private final IntObjectHashMap<Struct> names = new IntObjectHashMap<>();

    Vocabulary(Signals signals, Budget budget) {
        Circuit circuit = signals.circuit();
        List<Word> words = new ArrayList<>();
        for (int fluent = 0; fluent < circuit.fluents(); fluent++) {
            words.add(word(
                    circuit.holds(fluent),
                    Keywords.atom(
                            Keywords.TRUE, circuit.game().fluents().get(fluent).term())));
        }
        this.fluents = shapes(words);
        words.clear();
        BitSet ofState = circuit.gates().cone(signals.stateOutputs());
        BitSet ofEnding = circuit.gates().cone(circuit.goals());
        ofEnding.or(circuit.gates().cone(circuit.terminal()));
        AtomNames atoms = circuit.game().names();
        for (Signature relation : atoms.relations()) {
            List<AtomNames.Named> named =
                    atoms.of(relation, atom -> isGate(circuit, atom, ofState), MAX_LEGAL_RELATION);
            named = named.isEmpty() ? atoms.of(relation, atom -> isGate(circuit, atom, ofEnding), MAX_RELATION) : named;
            budget.spend(1500L * named.size());
            if (!relation.equals(Keywords.NEXT)) {
                named.forEach(one -> words.add(word(circuit.atoms()[one.atom()], one.name())));
            }
        }
        this.derived = shapes(words);
    }

    /** The literal in GDL, if it is that of an atom or its negation. */
    Optional<String> describe(int literal) {
        return atom(literal).map(atom -> isNegated(literal) ? "(not " + atom + ")" : atom.toString());
    }

    Optional<Struct> atom(int literal) {
        return Optional.ofNullable(names.get(isNegated(literal) ? Aig.not(literal) : literal));
    }

    /** Whether the literal says that its {@link #atom} is false. */
    boolean isNegated(int literal) {
        return !names.containsKey(literal);
    }

    private static boolean isGate(Circuit circuit, int atom, BitSet cone) {
        return circuit.atoms()[atom] > Aig.TRUE && cone.get(Aig.node(circuit.atoms()[atom]));
    }

    private Word word(int literal, Struct atom) {
        if (!names.containsKey(literal) && !names.containsKey(Aig.not(literal))) {
            names.put(literal, atom);
        }
        List<Term> leaves = new ArrayList<>();
        skeleton(atom, leaves, new StringBuilder());
        return new Word(literal, atom, leaves);
    }

    private static List<Shape> shapes(List<Word> words) {
        Map<String, List<Word>> shapes = new LinkedHashMap<>();
        for (Word word : words) {
            String key = skeleton(word.atom(), new ArrayList<>(), new StringBuilder())
                    .toString();
            shapes.computeIfAbsent(key, unused -> new ArrayList<>()).add(word);
        }
        return shapes.values().stream().map(Shape::new).toList();
    }

    private static StringBuilder skeleton(Struct term, List<Term> leaves, StringBuilder text) {
        text.append('(').append(term.name());
        for (Term arg : term.args()) {
            if (arg instanceof Struct inner && inner.arity() > 0) {
                skeleton(inner, leaves, text);
            } else {
                leaves.add(arg);
                text.append(" _");
            }
        }
        return text.append(')');
    }
}
