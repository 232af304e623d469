package gdlanalyze.reports.export;

import gdlanalyze.analyses.transform.derive.Theory;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a state and a question as first-order formulas. Each name carries its arity, since provers allow it only one. */
public final class Tptp {
    private Tptp() {}

    public static String write(Theory theory) {
        List<String> axioms = new ArrayList<>();
        theory.facts().forEach((atom, holds) -> axioms.add((holds ? "" : "~") + condition(atom)));
        theory.definitions()
                .forEach((atom, bodies) -> axioms.add(condition(atom) + " <=> "
                        + bodies.stream()
                                .map(body -> body.isEmpty()
                                        ? "$true"
                                        : body.stream()
                                                .map(Tptp::condition)
                                                .collect(Collectors.joining(" & ", "(", ")")))
                                .collect(Collectors.joining(" | ", "(", ")"))));
        return IntStream.range(0, axioms.size())
                        .mapToObj(i -> "fof(a" + i + ", axiom, " + axioms.get(i) + ").\n")
                        .collect(Collectors.joining())
                + "fof(query, conjecture, " + (theory.holds() ? "" : "~") + condition(theory.atom()) + ").\n";
    }

    private static String condition(Struct atom) {
        return atom.name().equals("not") ? "~" + condition((Struct) atom.arg(0)) : term("r_", atom);
    }

    private static String term(String kind, Struct term) {
        return kind
                + Escapes.identifier(term.name())
                + (term.arity() == 0
                        ? ""
                        : term.args().stream()
                                .map(arg -> term("t_", (Struct) arg))
                                .collect(Collectors.joining(",", "__" + term.arity() + "(", ")")));
    }
}
