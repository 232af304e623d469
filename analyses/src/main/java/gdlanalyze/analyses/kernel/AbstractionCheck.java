package gdlanalyze.analyses.kernel;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks that an abstraction can follow every play of the real game. It writes down the rules that the abstraction should have, in
 * the real game's terms, puts the meaning of each answer into the rules that it has, and requires the two sets to be equivalent.
 * Then, if the oracles answer truly, each answer has the truth value of its meaning in every state.
 */
public final class AbstractionCheck {
    /** Starts the names of the relations that are copied from the real game. */
    public static final String COPY = Signature.generatedName("real", 0);

    public static final Struct YES = Struct.of("yes");
    public static final Struct NO = Struct.of("no");
    private static final int MAX_VALUES = 64;

    /**
     * An abstraction, as data.
     *
     * @param meanings for each answer, the real conditions of which it says that they hold for some values
     * @param oracles for each fluent that is an answer, the role that sets it
     * @param kept of {@code legal} and {@code goal}, those that it claims to keep
     */
    public record Claim(
            List<Rule> rules, Map<Struct, List<Literal>> meanings, Map<Struct, Struct> oracles, Set<Signature> kept) {}

    private final Game real;
    private final Inference domains;
    private final Predicate<List<Literal>> holdsAtFirst;
    private final Claim claim;
    private final Budget budget;
    private final List<Rule> wanted = new ArrayList<>();
    private int copies;

    /** The domains and {@code holdsAtFirst} are those of the real game. */
    public AbstractionCheck(
            Game real, Inference domains, Predicate<List<Literal>> holdsAtFirst, Claim claim, Budget budget) {
        this.real = real;
        this.domains = domains;
        this.holdsAtFirst = holdsAtFirst;
        this.claim = claim;
        this.budget = budget;
    }

    public boolean passes() {
        // Rules that read themselves could have a smaller fixpoint than their meanings.
        Set<Signature> recursive = new DependencyGraph(claim.rules()).recursive();
        if (claim.meanings().keySet().stream().map(Struct::signature).anyMatch(recursive::contains)
                || !wantAnswers()
                || !wantClockwork()) {
            return false;
        }
        wantKeywords();
        List<Rule> given = claim.rules().stream().map(this::explained).toList();
        return covers(wanted, given, false) && covers(given, wanted, true);
    }

    private void wantKeywords() {
        Struct terminal = Keywords.atom(Keywords.TERMINAL);
        want(terminal, terminal);
        for (Struct role : real.roles()) {
            want(Keywords.atom(Keywords.ROLE, role));
            Struct[] anyMove = {Keywords.atom(Keywords.LEGAL, role, new Variable("?move"))};
            want(
                    Keywords.atom(Keywords.LEGAL, role, YES),
                    claim.kept().contains(Keywords.LEGAL) ? anyMove : new Struct[0]);
        }
        wanted.addAll(claim.kept().contains(Keywords.GOAL) ? real.graph().rulesOf(Keywords.GOAL) : List.of());
    }

    /** An answer is a fluent that a role of its own can set either way, or else it has the rules of one real atom. */
    private boolean wantAnswers() {
        Set<Struct> roles = new HashSet<>(real.roles());
        for (Map.Entry<Struct, List<Literal>> entry : claim.meanings().entrySet()) {
            Struct answer = entry.getKey();
            Struct oracle = claim.oracles().get(answer);
            if (oracle != null && roles.add(oracle)) {
                want(Keywords.atom(Keywords.ROLE, oracle));
                want(Keywords.atom(Keywords.LEGAL, oracle, YES));
                want(Keywords.atom(Keywords.LEGAL, oracle, NO));
                want(Keywords.atom(Keywords.GOAL, oracle, Struct.of("0")));
                want(Keywords.atom(Keywords.NEXT, answer.arg(0)), Keywords.atom(Keywords.DOES, oracle, YES));
                if (holdsAtFirst.test(entry.getValue())) {
                    want(Keywords.atom(Keywords.INIT, answer.arg(0)));
                }
            } else if (oracle == null
                    && entry.getValue().size() == 1
                    && entry.getValue().get(0) instanceof Literal.Atom atom
                    && atom.positive()
                    && !atom.relation().equals(Keywords.TRUE)) {
                rulesFor(atom.atom()).forEach(rule -> wanted.add(new Rule(answer, rule.body(), Span.START)));
            } else {
                return false;
            }
        }
        return true;
    }

    /** All the real rules behind each real relation and fluent that is read. None of them may read a move. */
    private boolean wantClockwork() {
        Set<Struct> read = new LinkedHashSet<>();
        for (Literal.Atom atom :
                claim.rules().stream().flatMap(rule -> rule.atoms().stream()).toList()) {
            if (atom.relation().equals(Keywords.TRUE) && !claim.meanings().containsKey(atom.atom())) {
                if (!(atom.atom().arg(0) instanceof Struct fluent)) {
                    return false;
                }
                read.add(Keywords.atom(Keywords.INIT, fluent.signature().generalAtom()));
                read.add(Keywords.atom(Keywords.NEXT, fluent.signature().generalAtom()));
            } else if (isCopy(atom.atom())) {
                read.add(atom.relation().generalAtom());
            }
        }
        List<Rule> behind = read.stream()
                .flatMap(atom -> rulesFor(original(atom))
                        .map(rule ->
                                new Rule(new Struct(atom.name(), rule.head().args()), rule.body(), Span.START)))
                .toList();
        wanted.addAll(behind);
        return behind.stream()
                .flatMap(rule -> rule.atoms().stream())
                .noneMatch(atom -> atom.relation().equals(Keywords.DOES));
    }

    /** The real rules that can give an instance of an atom, narrowed to that. */
    private Stream<Rule> rulesFor(Struct atom) {
        Struct apart = atom.substitute(variable -> new Variable("  " + variable.name()));
        return real.graph().rulesOf(atom.signature()).stream().flatMap(rule -> {
            Unifier unifier = new Unifier();
            return unifier.unify(apart, rule.head()) ? Stream.of(rule.substitute(unifier::resolve)) : Stream.empty();
        });
    }

    private Rule explained(Rule rule) {
        return new Rule(
                rule.head(), rule.body().stream().flatMap(this::explained).toList(), Span.START);
    }

    /** What has no meaning in the real game gets a name that no real rule has. */
    private Stream<Literal> explained(Literal condition) {
        if (!(condition instanceof Literal.Atom atom)
                || (!claim.meanings().containsKey(atom.atom())
                        && (atom.relation().equals(Keywords.TRUE)
                                || atom.relation().equals(Keywords.DOES)))) {
            return Stream.of(condition);
        }
        List<Literal> meaning = claim.meanings().get(atom.atom());
        if (meaning != null && atom.positive()) {
            String apart = "   " + copies++;
            return meaning.stream().map(one -> one.substitute(variable -> new Variable(apart + variable.name())));
        }
        Struct meant = meaning != null
                        && meaning.size() == 1
                        && meaning.get(0) instanceof Literal.Atom only
                        && only.positive()
                        && only.atom().isGround()
                ? only.atom()
                : isCopy(atom.atom()) ? original(atom.atom()) : Struct.of(COPY, atom.atom());
        return Stream.of(new Literal.Atom(meant, atom.positive(), Span.START));
    }

    /** Whether the first rules derive all that the others do. Only real rules may be taken value by value. */
    private boolean covers(List<Rule> general, List<Rule> special, boolean byValues) {
        Set<List<Struct>> forms = general.stream().map(Subsumption::form).collect(Collectors.toSet());
        Map<Signature, List<Rule>> byHead = general.stream().collect(Collectors.groupingBy(Rule::relation));
        return special.stream()
                .allMatch(rule -> forms.contains(Subsumption.form(rule))
                        || isCovered(rule, byHead.getOrDefault(rule.relation(), List.of()), byValues));
    }

    private boolean isCovered(Rule rule, List<Rule> by, boolean byValues) {
        if (by.stream().anyMatch(general -> Subsumption.subsumes(general, rule, budget))) {
            return true;
        }
        Map<Variable, Domain> known = byValues ? domains.variables(rule.body()) : Map.of();
        Map<Variable, List<Struct>> values = new LinkedHashMap<>();
        rule.boundVariables().stream()
                .filter(known::containsKey)
                .forEach(variable -> requireNonNull(known.get(variable))
                        .terms(MAX_VALUES)
                        .ifPresent(terms -> values.put(variable, terms)));
        // Any variable would do. Roles and the variables of the head are the likely ones.
        return values.entrySet().stream()
                .min(Comparator.comparing(one -> !real.roles().containsAll(one.getValue())
                        && !rule.head().variables().contains(one.getKey())))
                .filter(one -> one.getValue().stream()
                        .allMatch(value -> isCovered(
                                rule.substitute(variable -> variable.equals(one.getKey()) ? value : variable),
                                by,
                                true)))
                .isPresent();
    }

    private void want(Struct head, Struct... body) {
        wanted.add(new Rule(
                head,
                Stream.of(body)
                        .<Literal>map(atom -> new Literal.Atom(atom, true, Span.START))
                        .toList(),
                Span.START));
    }

    private static boolean isCopy(Struct atom) {
        return atom.name().startsWith(COPY);
    }

    private static Struct original(Struct atom) {
        return isCopy(atom) ? new Struct(atom.name().substring(COPY.length()), atom.args()) : atom;
    }
}
