package gdlanalyze.datalog.engine;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.store.Database;
import java.util.List;
import java.util.Set;

/** Evaluates safe Datalog programs bottom-up. It knows nothing about games. */
public interface Engine {
    /**
     * The well-founded model of the rules over the facts in {@code database}, which it extends and then belongs to.
     *
     * @throws gdlanalyze.datalog.budget.LimitReached if the budget or a size limit stops it
     */
    Model evaluate(List<Rule> rules, Database database, Budget budget);

    /**
     * Grounds the rules of the {@code open} relations. It derives every atom that follows if each negated open atom is
     * taken to be false, and lists the rule instances that do so, keeping only their open literals. Negation of the
     * other relations must be stratified.
     *
     * @throws gdlanalyze.datalog.budget.LimitReached if the budget or a size limit stops it
     */
    GroundProgram instantiate(List<Rule> rules, Set<Signature> open, Database database, Budget budget);
}
