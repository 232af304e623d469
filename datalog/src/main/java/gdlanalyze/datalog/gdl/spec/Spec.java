package gdlanalyze.datalog.gdl.spec;

import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Span;
import java.util.List;

/**
 * A game and a spec, read as one. The spec's lines are counted on from the game's last.
 *
 * @param text that of the spec
 * @param loaded its problems are those of the spec alone
 */
public record Spec(String text, Loaded loaded, List<Claim> claims, int linesBefore) {
    /** Whether a place is in the spec. */
    public boolean has(Span span) {
        return span.line() > linesBefore;
    }

    /** The rules that were made from a claim. */
    public List<Rule> rulesOf(Claim claim) {
        return loaded.program().orElseThrow().stream()
                .filter(rule -> rule.relation().equals(claim.atom().signature()))
                .toList();
    }
}
