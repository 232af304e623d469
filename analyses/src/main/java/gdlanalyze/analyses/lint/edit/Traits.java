package gdlanalyze.analyses.lint.edit;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.LongArrayList;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** What can be odd about one rule: its flaws, and its traits, as hashes that {@link Habits} counts over the file. */
final class Traits {
    /** The low bits of a trait are the ordinal of its clue. */
    static final int CLUE_BITS = 6;

    private static final int MAX_CONSTANTS = 8;

    final LongArrayList keys = new LongArrayList(64);
    final Clues flaws = new Clues();
    final List<WrittenRule.Leaf> leaves;
    /** In the order of the text. */
    final List<Term> constants = new ArrayList<>();
    /** The same for two rules that differ only in their constants, the names of variables and the order of conditions. */
    final long shape;
    /** The same if their constants are the same too. */
    final long identity;
    /** The same for two rules that a renaming of all symbols but the keywords turns into each other. */
    final long outline;

    private final List<Variable> variables = new ArrayList<>();
    private final List<Paths.Argument> arguments;

    Traits(Struct rule, List<WrittenRule.Leaf> leaves) {
        this.leaves = leaves;
        this.arguments = Paths.arguments(leaves);
        long[] colours = colours();
        long shaped = 0;
        long exact = 0;
        long bare = 0;
        long body = leaves.get(0).atom().name().hashCode();
        for (WrittenRule.Leaf leaf : leaves) {
            shaped += mix(sign(leaf), hash(leaf.atom(), colours, false));
            exact += mix(sign(leaf), hash(leaf.atom(), colours, true));
            bare += mix(sign(leaf), kind(leaf.atom()));
            body += leaf.isHead() ? 0 : mix(sign(leaf), leaf.atom().hashCode());
        }
        this.shape = shaped;
        this.identity = exact;
        this.outline = outline(rule, new ArrayList<>());
        add(Clue.RARE_SHAPE, shape);
        add(Clue.RARE_OUTLINE, outline);
        add(Clue.RARE_SKELETON, bare);
        add(Clue.NEW_BODY, body);
        noteConditions();
        noteArguments();
        noteConstants(rule.arity() == 1);
    }

    static long mix(long one, long other) {
        return BitMixer.mix64(one * 0x9E3779B97F4A7C15L + other + 1);
    }

    private void add(Clue clue, long hash) {
        long key = (mix(hash, clue.ordinal()) << CLUE_BITS) | clue.ordinal();
        if (!keys.contains(key)) {
            keys.add(key);
        }
    }

    private static int sign(WrittenRule.Leaf leaf) {
        return leaf.isHead() ? 2 : leaf.positive() ? 1 : 0;
    }

    /** A variable is known by the slots at which it stands, so neither its name nor the order of conditions matters. */
    private long[] colours() {
        long[] colours = new long[arguments.size()];
        for (Paths.Argument argument : arguments) {
            if (argument.term() instanceof Variable variable) {
                if (!variables.contains(variable)) {
                    variables.add(variable);
                }
                long slot =
                        Lexicon.isSide(argument.slot()) ? 0 : argument.slot().hashCode();
                colours[variables.indexOf(variable)] += mix(slot, argument.path()[0] == 0 ? 1 : 0);
            } else {
                constants.add(argument.term());
            }
        }
        // The links of a chain stand at the same slots, and differ only in their neighbours.
        long[] refined = colours.clone();
        for (Paths.Argument argument : arguments) {
            for (Paths.Argument other : arguments) {
                if (argument.term() instanceof Variable own
                        && other.term() instanceof Variable near
                        && argument.path()[0] == other.path()[0]
                        && !Lexicon.isSide(other.slot())) {
                    refined[variables.indexOf(own)] += mix(
                            colours[variables.indexOf(near)], argument.slot().hashCode());
                }
            }
        }
        return refined;
    }

    private long hash(Struct term, long[] colours, boolean withConstants) {
        long hash = term.name().hashCode();
        boolean unordered = term.name().equals("distinct");
        for (Term arg : term.args()) {
            long part = arg instanceof Struct inner
                    ? inner.arity() > 0 || withConstants ? hash(inner, colours, withConstants) : 1
                    : colours[variables.indexOf((Variable) arg)];
            hash = unordered ? hash + mix(0, part) : mix(hash, part);
        }
        return hash;
    }

    private static long outline(Term term, List<String> symbols) {
        String name = term instanceof Struct struct ? struct.name() : term.toString();
        if (!symbols.contains(name)) {
            symbols.add(name);
        }
        long hash = isFixed(name) ? name.hashCode() : symbols.indexOf(name) * 2L + (term instanceof Struct ? 1 : 0);
        for (Term arg : term instanceof Struct struct ? struct.args() : List.<Term>of()) {
            hash = mix(hash, outline(arg, symbols));
        }
        return hash;
    }

    /** Whether a name has a meaning that the author did not give it. */
    static boolean isFixed(String name) {
        return switch (name) {
            case "<=", "::", "not", "or", "and", "distinct" -> true;
            default -> Keywords.named(name).isPresent();
        };
    }

    /** The relation, and for a keyword the name of its fluent or move. */
    private static long kind(Struct atom) {
        Term last = atom.arity() == 0 ? atom : atom.arg(atom.arity() - 1);
        boolean named =
                last instanceof Struct inner && (inner.arity() > 0 || atom.arity() == 1) && isFixed(atom.name());
        return mix(atom.name().hashCode(), named ? ((Struct) last).name().hashCode() : 0);
    }

    private void noteConditions() {
        Struct head = leaves.get(0).atom();
        List<Variable> bound = new ArrayList<>();
        for (int i = 0; i < leaves.size(); i++) {
            WrittenRule.Leaf leaf = leaves.get(i);
            Struct atom = leaf.atom();
            if (atom.arity() > 0 && !leaf.isTest()) {
                Term last = isFixed(atom.name()) ? atom.arg(atom.arity() - 1) : atom;
                add(last.isGround() ? Clue.NEW_GROUND_ATOM : Clue.NEW_ATOM, last.hashCode());
            }
            if (leaf.isHead()) {
                add(Clue.NEW_HEAD, atom.hashCode());
                continue;
            }
            add(Clue.NEW_CONDITION, mix(atom.hashCode(), sign(leaf)));
            add(Clue.NEW_SIGN, mix(kind(atom), sign(leaf)));
            add(Clue.NEW_DEPENDENCY, mix(kind(head), mix(kind(atom), sign(leaf))));
            flaws.add(Clue.EARLY_NEGATION, !leaf.positive() && !bound.containsAll(atom.variables()));
            if (leaf.binds()) {
                atom.collectVariables(bound);
            }
            flaws.add(Clue.NEGATED_TEST, leaf.isTest() && !leaf.positive());
            flaws.add(Clue.NEGATED_KEYWORD, !leaf.positive() && !leaf.isTest() && isFixed(atom.name()));
            flaws.add(Clue.NEGATED_RELATION, !leaf.positive() && !isFixed(atom.name()));
            flaws.add(Clue.IDLE_CONDITION, leaf.isTest() && atom.arity() == 2 && isDecided(atom));
            flaws.add(
                    Clue.KEEPS_FLUENT,
                    leaf.positive()
                            && head.signature().equals(Keywords.NEXT)
                            && atom.signature().equals(Keywords.TRUE)
                            && atom.args().equals(head.args()));
            for (int other = 0; other < i; other++) {
                flaws.add(Clue.IDLE_CONDITION, leaves.get(other).atom().equals(atom));
            }
        }
    }

    private static boolean isDecided(Struct test) {
        return test.isGround() || test.arg(0).equals(test.arg(1));
    }

    private void noteArguments() {
        int[] lone = new int[leaves.get(leaves.size() - 1).path()[0] + 1];
        int[] shared = new int[lone.length];
        for (Paths.Argument argument : arguments) {
            long slot = argument.slot().hashCode();
            if (argument.term() instanceof Struct) {
                add(Clue.NEW_VALUE, mix(slot, argument.term().hashCode()));
                continue;
            }
            if (!Lexicon.isSide(argument.slot())) {
                add(Clue.NEW_NAME, mix(slot, argument.term().hashCode()));
            }
            if (link(argument)) {
                shared[argument.path()[0]]++;
            } else {
                lone[argument.path()[0]]++;
                flaws.add(Clue.LONE_VARIABLE, 1);
                add(Clue.NEW_LONE_VARIABLE, slot);
            }
        }
        for (int part = 1; part < lone.length; part++) {
            flaws.add(Clue.LOOSE_CONDITION, lone[part] > 0 && shared[part] == 0);
        }
    }

    /** Notes the slots that a variable joins, and says whether it stands anywhere else. */
    private boolean link(Paths.Argument argument) {
        boolean isShared = false;
        for (Paths.Argument other : arguments) {
            if (other.path() != argument.path() && other.term().equals(argument.term())) {
                isShared = true;
                long pair =
                        mix(0, argument.slot().hashCode()) + mix(0, other.slot().hashCode());
                int depth = argument.path().length - 1;
                if (other.path().length == depth + 1
                        && Arrays.equals(argument.path(), 0, depth, other.path(), 0, depth)) {
                    flaws.add(Clue.REPEATED_ARGUMENT, 0.5);
                } else if (!argument.slot().equals(other.slot())
                        && !Lexicon.isSide(argument.slot())
                        && !Lexicon.isSide(other.slot())) {
                    add(Clue.NEW_LINK, pair);
                    flaws.add(
                            Clue.CROSSED_ARGUMENTS,
                            argument.slot().owner().equals(other.slot().owner()) ? 0.5 : 0);
                }
            }
        }
        return isShared;
    }

    private void noteConstants(boolean isFact) {
        for (int i = 0; i < Math.min(constants.size(), MAX_CONSTANTS); i++) {
            for (int j = 0; j < i; j++) {
                Term one = constants.get(j);
                Term other = constants.get(i);
                OptionalInt step = Numbered.distance(one, other);
                if (step.isPresent()) {
                    add(Clue.RARE_STEP, mix(mix(shape, (long) i * MAX_CONSTANTS + j), step.getAsInt()));
                }
                if (!isFact) {
                    add(Clue.NEW_COMPANY, mix(0, one.hashCode()) + mix(0, other.hashCode()));
                }
            }
        }
    }
}
