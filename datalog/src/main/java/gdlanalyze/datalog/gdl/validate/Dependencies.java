package gdlanalyze.datalog.gdl.validate;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.lang.Components;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Unifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a keyword may depend on, and that no relation depends on its own negation. */
final class Dependencies {
    private final RuleSheet sheet;
    private final DependencyGraph graph;
    private final List<Diagnostic> problems = new ArrayList<>();

    private Dependencies(RuleSheet sheet, DependencyGraph graph) {
        this.sheet = sheet;
        this.graph = graph;
    }

    static List<Diagnostic> check(RuleSheet sheet, DependencyGraph graph) {
        Dependencies check = new Dependencies(sheet, graph);

        for (Signature keyword : List.of(Keywords.LEGAL, Keywords.GOAL, Keywords.TERMINAL)) {
            check.forbid(keyword, List.of(Keywords.DOES), Severity.ERROR, "it is decided before any move is made");
        }
        List<Signature> later = List.of(
                Keywords.TRUE,
                Keywords.DOES,
                Keywords.NEXT,
                Keywords.LEGAL,
                Keywords.GOAL,
                Keywords.TERMINAL,
                Keywords.SEES);
        check.forbid(Keywords.INIT, later, Severity.ERROR, "there is no state yet");

        for (Signature keyword : List.of(Keywords.BASE, Keywords.INPUT)) {
            check.forbid(keyword, later, Severity.WARNING, "it must be the same in every state");
        }
        graph.components().forEach(check::checkStratified);
        return check.problems;
    }

    /** Reports each rule of the keyword that leads to a forbidden relation. */
    private void forbid(Signature keyword, List<Signature> forbidden, Severity severity, String reason) {
        Set<Signature> tainted = graph.above(forbidden);
        for (Rule rule : tainted.contains(keyword) ? graph.rulesOf(keyword) : List.<Rule>of()) {
            for (Literal.Atom atom : rule.atoms()) {
                if (tainted.contains(atom.relation()) && !atom.relation().equals(keyword)) {
                    Set<Signature> below = graph.below(List.of(atom.relation()));
                    Signature target = forbidden.stream()
                            .filter(below::contains)
                            .findFirst()
                            .orElseThrow();
                    List<Signature> chain = graph.chain(atom.relation(), target);
                    String path = chain.size() == 1 ? "" : " (" + keyword.name() + " -> " + names(chain) + ")";
                    String message =
                            "'" + keyword.name() + "' depends on '" + target.name() + "'" + path + ", but " + reason;
                    problems.add(new Diagnostic(Check.KEYWORD_DEPENDENCY, severity, atom.span(), message));
                    break;
                }
            }
        }
    }

    private void checkStratified(DependencyGraph.Component component) {
        if (!component.recursesThroughNegation()) {
            return;
        }
        List<Rule> rules = component.rules();
        Components layers = layers(component);
        for (int r = 0; r < rules.size(); r++) {
            for (Literal.Atom atom : rules.get(r).atoms()) {
                if (atom.positive() || !component.relations().contains(atom.relation())) {
                    continue;
                }
                String name = sheet.spell(rules.get(r).head().name());
                String cycle = name + " -> not "
                        + names(graph.chain(atom.relation(), rules.get(r).relation()));
                String message = "'" + name + "' depends on its own negation: " + cycle;
                boolean real = false;
                for (int other : layers.members(layers.of()[r])) {
                    real |= Unifier.mayOverlap(atom.atom(), rules.get(other).head());
                }
                problems.add(
                        real
                                ? Check.UNSTRATIFIED_NEGATION.error(atom.span(), message)
                                : Check.UNSTRATIFIED_NEGATION.warning(
                                        atom.span(),
                                        message
                                                + ". The arguments differ, so the meaning is clear, but strict players refuse it"));
            }
        }
    }

    /** The components of the finer graph in which a rule reads only the rules whose heads fit its atoms. Variables are wildcards here, as they are when the top-down prover picks the rules for a call. */
    private static Components layers(DependencyGraph.Component component) {
        List<Rule> rules = component.rules();
        IntArrayList first = IntArrayList.from(0);
        IntArrayList targets = new IntArrayList();
        for (Rule rule : rules) {
            for (Literal.Atom atom : rule.atoms()) {
                for (int other = 0; component.relations().contains(atom.relation()) && other < rules.size(); other++) {
                    if (Unifier.mayOverlap(atom.atom(), rules.get(other).head())) {
                        targets.add(other);
                    }
                }
            }
            first.add(targets.size());
        }
        return Components.find(first.toArray(), targets.toArray());
    }

    private String names(List<Signature> chain) {
        return chain.stream().map(relation -> sheet.spell(relation.name())).collect(Collectors.joining(" -> "));
    }
}
