package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.DependencyGraph;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Orders for all the rules at once. Moving one condition at a time finds no order that needs several rules to change
 * together, so the tuning starts from the best of these.
 */
final class Plans {
    private static final int MAX_PLANS = 6;

    /** The same rules, each in its place, and what they cost in the trial scenes. */
    record Plan(List<SourceRule> rules, long cost) {}

    private Plans() {}

    /**
     * The first plan takes it that a rule has its best order for every call. Each later one reckons with the orders of the
     * plan before, and with what its calls really gave and cost in the trials.
     */
    static List<Plan> of(List<SourceRule> program, List<Scene> samples, List<Scene> trials, Budget budget) {

        DependencyGraph graph = SourceRule.dependencies(program);
        AnswerCounts counts = new AnswerCounts(program, samples, budget);
        Observed observed = new Observed();
        List<Plan> plans = new ArrayList<>();
        Attempt.run(() -> {
            IdentityHashMap<SourceRule, List<Formula>> settled = new IdentityHashMap<>();
            long limit = PrologCostModel.MAX_QUESTION;
            while (plans.size() < MAX_PLANS) {
                IdentityHashMap<SourceRule, List<Formula>> orders =
                        Joins.orders(graph, new Planner(program, graph, counts, settled, observed, budget));
                List<SourceRule> rules = program.stream()
                        .map(rule -> rule.with(rule.head(), orders.getOrDefault(rule, rule.body())))
                        .toList();
                if (plans.stream().anyMatch(plan -> plan.rules().equals(rules))) {
                    return;
                }
                long cost = new PrologCostModel(rules, budget).observe(trials, limit, observed);
                plans.add(new Plan(rules, cost));
                limit = Math.min(limit, 2 * cost);
                settled = orders;
            }
        });
        return plans;
    }
}
