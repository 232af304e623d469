package gdlanalyze.analyses.infer.query;

import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Why a ground literal holds. {@code rule} is the source of a step by a rule or a fact. */
public record ProofTree(Literal literal, Reason reason, Optional<Span> rule, List<ProofTree> premises) {
    /** The kinds of step. */
    public enum Reason {
        RULE,
        FACT,
        /** The fluent is in the state. */
        STATE,
        /** The move is being made. */
        MOVE,
        /** The negated atom has no proof. */
        NEGATION,
        COMPARISON,
        /** The atom is proved earlier in the same answer. */
        REPEATED,
        /** The proof goes deeper than is shown. */
        OMITTED;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The same proof, citing only the rules that are {@code written}. */
    ProofTree citing(Predicate<Span> written) {
        return new ProofTree(
                literal,
                reason,
                rule.filter(written),
                premises.stream().map(premise -> premise.citing(written)).toList());
    }
}
