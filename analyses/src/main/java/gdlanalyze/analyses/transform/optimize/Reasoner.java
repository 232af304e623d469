package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.SourceRule;
import java.util.List;

/** A kind of player for which rules are optimised. */
public enum Reasoner {
    /** The prover of ggp-base. It has no index of facts, so a long table is slow until it has remembered every call. */
    GGP_BASE("ggp-base", 2, 300, 8),
    /** One that resolves depth first, and indexes its facts. */
    PROLOG("prolog", 1, 6000, 1);

    private final String id;
    /** How much its gain counts beside another's. Most players use ggp-base. */
    final double weight;
    /** The most facts that are worth listing in place of rules. */
    final int mostFacts;
    /** How many of its steps take as long to model as one of Prolog's. */
    final int scale;

    Reasoner(String id, double weight, int mostFacts, int scale) {
        this.id = id;
        this.weight = weight;
        this.mostFacts = mostFacts;
        this.scale = scale;
    }

    public String id() {
        return id;
    }

    CostModel model(List<SourceRule> program, Budget budget) {
        return this == PROLOG ? new PrologCostModel(program, budget) : new GgpBaseCostModel(program, budget);
    }
}
