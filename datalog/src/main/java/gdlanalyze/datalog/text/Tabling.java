package gdlanalyze.datalog.text;

import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a program for the tabling of SWI-Prolog or XSB means by its built-ins and directives. Where their model would not be
 * the well-founded one of its rules, the program is refused.
 */
final class Tabling {
    private static final Set<String> HARMLESS =
            words("table auto_table dynamic discontiguous multifile import export module use_module style_check");
    private static final Set<String> TABLE_OPTIONS =
            words("variant subsumptive incremental opaque shared private dynamic");
    private static final Set<String> UNSUPPORTED = words("""
            abolish_all_tables/0 append/3 arg/3 assert/1 asserta/1 assertz/1 atom/1 atom_length/2 atomic/1 bagof/3 between/3
            call/1 call/2 call/3 call_delays/2 compare/3 compound/1 copy_term/2 dif/2 findall/3 forall/2 format/1 format/2
            functor/3 ground/1 halt/0 ignore/1 integer/1 length/2 member/2 memberchk/2 nl/0 nonvar/1 not_exists/1 number/1 once/1
            plus/3 print/1 repeat/0 retract/1 select/3 setof/3 sk_not/1 succ/2 tfindall/3 var/1 write/1 writeln/1""");
    private static final Struct TRUE = Struct.of(Signature.generatedName("true", 0));
    private static final Struct FALSE = Struct.of(Signature.generatedName("false", 0));
    private static final Struct UNDEFINED = Struct.of(Signature.generatedName("undefined", 0));
    private static final Map<String, Struct> CONSTANTS =
            Map.of("true", TRUE, "otherwise", TRUE, "fail", FALSE, "false", FALSE, "undefined", UNDEFINED);

    private final Set<Span> plainNegations = new HashSet<>();
    private final List<BadProgram.Problem> readOtherwise = new ArrayList<>();
    private boolean tabled;

    /** Whether Prolog would answer a relation itself, where the program does not define it. */
    static boolean isUnsupported(Signature relation) {
        return UNSUPPORTED.contains(relation.toString());
    }

    /** Takes the tokens after {@code :-}. */
    void directive(List<String> tokens, Span span) {
        String name = tokens.isEmpty() ? "" : tokens.get(0);
        if (!HARMLESS.contains(name)) {
            throw BadProgram.at(
                    span, "a rule needs a head; constraints, and the directive '" + name + "', are not supported");
        }
        if (name.endsWith("table")) {
            tabled = true;
            for (int i = 2; i < tokens.size(); i++) {
                String before = tokens.get(i - 1);
                if (tokens.get(i).equals("(")
                        && !Set.of("table", "as", ",", "(").contains(before)
                        && !TABLE_OPTIONS.contains(before)) {
                    throw BadProgram.at(
                            span, "tabling with modes or limits, as of '" + before + "' here, is not supported");
                }
            }
        }
    }

    /** Notes a negation: {@code tnot}, or else one of the plain kind. */
    void negation(boolean tabledNegation, Span span) {
        tabled |= tabledNegation;
        if (!tabledNegation) {
            plainNegations.add(span);
        }
    }

    /** Prolog goes from left to right, and reads a test otherwise if a variable in it has no value yet. */
    void checkOrder(Rule written, Set<Span> unifications, Predicate<Variable> anonymous) {
        Set<Variable> bound = new HashSet<>();
        for (Literal literal : written.body()) {
            Comparison test =
                    literal instanceof Literal.Filter filter ? filter.anyOf().get(0) : null;
            List<Term> sides = test == null ? List.of() : List.of(test.left(), test.right());
            if (literal.binds() || unifications.contains(literal.span())) {
                if (test == null || sides.stream().anyMatch(side -> bound.containsAll(side.variables()))) {
                    bound.addAll(literal.variables());
                }
            } else if (literal.variables().stream()
                    .anyMatch(variable -> !bound.contains(variable) && (test != null || !anonymous.test(variable)))) {
                refuse(
                        literal.span(),
                        "Prolog can get here before each variable has a value, which is not supported; put this after the atoms that give the values");
            } else if (test != null
                    && test.operator().compareTo(Comparison.Operator.LESS) >= 0
                    && sides.stream()
                            .anyMatch(side -> side instanceof Struct && !TermOrder.isInteger(side.toString()))) {
                refuse(
                        literal.span(),
                        "Prolog would work this out, but there is no arithmetic; only integers can be compared");
            }
        }
    }

    private void refuse(Span span, String message) {
        readOtherwise.addAll(BadProgram.at(span, message).problems());
    }

    /**
     * Gives {@code true}, {@code fail} and {@code undefined} their meaning, unless the program defines them.
     *
     * @return what keeps a tabled program from having the model that Prolog gives it
     */
    List<BadProgram.Problem> finish(Program program) {
        List<Rule> rules = program.rules();
        Set<Signature> builtIn = rules.stream()
                .flatMap(rule -> rule.atoms().stream())
                .map(Literal.Atom::relation)
                .filter(relation -> relation.arity() == 0 && CONSTANTS.containsKey(relation.name()))
                .collect(Collectors.toCollection(HashSet::new));
        rules.forEach(rule -> builtIn.remove(rule.relation()));
        program.facts().signatures().forEach(builtIn::remove);
        if (!builtIn.isEmpty()) {
            rules.replaceAll(rule -> new Rule(
                    rule.head(),
                    rule.body().stream()
                            .map(literal -> literal instanceof Literal.Atom atom && builtIn.contains(atom.relation())
                                    ? new Literal.Atom(
                                            CONSTANTS.getOrDefault(
                                                    atom.relation().name(), FALSE),
                                            atom.positive(),
                                            atom.span())
                                    : literal)
                            .toList(),
                    rule.origin()));
            program.facts().add(TRUE);
            rules.add(new Rule(UNDEFINED, List.of(new Literal.Atom(UNDEFINED, false, Span.START)), Span.START));
        }
        return tabled
                ? Stream.concat(readOtherwise.stream(), twoValuedNegations(rules))
                        .toList()
                : List.of();
    }

    /** In Prolog only {@code tnot} knows that an atom can be undefined. */
    private Stream<BadProgram.Problem> twoValuedNegations(List<Rule> rules) {
        DependencyGraph graph = new DependencyGraph(rules);
        Set<Signature> threeValued = graph.above(graph.components().stream()
                .filter(DependencyGraph.Component::recursesThroughNegation)
                .flatMap(component -> component.relations().stream())
                .toList());
        return rules.stream()
                .flatMap(rule -> rule.atoms().stream())
                .filter(atom -> !atom.positive()
                        && plainNegations.contains(atom.span())
                        && threeValued.contains(atom.relation()))
                .flatMap(atom -> BadProgram.at(
                        atom.span(),
                        "in a tabled program, '\\+' and 'not' on what may be undefined are not supported,"
                                + " since Prolog does not give them the well-founded meaning; write 'tnot'")
                        .problems()
                        .stream());
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
