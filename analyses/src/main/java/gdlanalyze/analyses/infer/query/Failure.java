package gdlanalyze.analyses.infer.query;

import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import java.util.List;
import java.util.Optional;

/**
 * Where one rule, or one branch of its {@code or}s, fails to give a goal.
 *
 * @param rule absent for the query itself
 * @param held the conditions before the failing one, for one of the ways in which they hold
 * @param failed the first condition that holds for none of those ways, with the values of that one
 * @param ways how many such ways there are
 * @param unmatched whether no rule or fact has a head that fits the missing atom
 * @param causes if a derived atom is missing, where each of its rules fails
 * @param obstacle if a negated atom holds, its proof
 */
public record Failure(
        Optional<Span> rule,
        List<Literal> held,
        Literal failed,
        int ways,
        boolean unmatched,
        List<Failure> causes,
        Optional<ProofTree> obstacle) {}
