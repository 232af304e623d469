package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;

/** A rule or a fact of a rules file, in lower case. Its span identifies it, and is the origin of all made from it. */
public record SourceRule(Struct head, Span headSpan, List<Formula> body, Span span) {
    public SourceRule {
        body = List.copyOf(body);
    }

    public Signature relation() {
        return head.signature();
    }

    /** Every atom that the body reads, however deeply nested. */
    public List<Literal.Atom> atoms() {
        List<Literal.Atom> atoms = new ArrayList<>();
        for (Formula formula : body) {
            formula.forEachLiteral(true, literal -> {
                if (literal instanceof Literal.Atom atom) {
                    atoms.add(atom);
                }
            });
        }
        return atoms;
    }

    /** A rule with the same head and the same dependencies, but not the same meaning if there is an {@code or}. */
    public Rule outline() {
        return new Rule(head, List.copyOf(atoms()), span);
    }
}
