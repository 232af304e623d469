package gdlanalyze.analyses.infer.query;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.List;
import java.util.Optional;

/**
 * The answers to a query.
 *
 * @param whyNot if there is none and that was to be explained, where each alternative of the goal fails
 * @param undefinedAnswers for rules that are not stratified, the bindings for which the goal is neither true nor false
 * @param undefinedAtoms and all the atoms that the well-founded model leaves so
 * @param note what else the reader needs to know
 */
public record QueryResult(
        List<Variable> variables,
        List<Answer> answers,
        List<Failure> whyNot,
        List<Answer> undefinedAnswers,
        List<Struct> undefinedAtoms,
        Optional<String> note) {

    /** A value for each variable, and a proof for each condition of the goal. Rules that are not stratified get no proofs. */
    public record Answer(List<Term> values, List<ProofTree> proofs) {}
}
