package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.SourceRule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** What the optimiser minimises: the cost for each reasoner that it serves, relative to what that was, by its weight. */
final class Objective {
    private static final long MAX_PLAY = 3 * PrologCostModel.MAX_QUESTION;

    // However little a rule matters to one reasoner, it is not followed beyond this many times its cost.
    private static final double MAX_RATIO = 50;

    private final Map<Reasoner, CostModel> models = new EnumMap<>(Reasoner.class);

    /** The gauges of one rule, each with its part of the rule's {@code share}. */
    record Gauges(List<CostModel.Gauge> gauges, List<Double> parts, double share) {
        /** See {@link CostModel.Gauge#ratio}. */
        double ratio(List<SourceRule> candidates, double most) {
            double total = 0;
            for (int i = 0; i < gauges.size() && total < most; i++) {
                total += parts.get(i)
                        * gauges.get(i).ratio(candidates, Math.min(MAX_RATIO, (most - total) / parts.get(i)));
            }
            return total;
        }
    }

    /** Runs the rules in the scenes. */
    Objective(Set<Reasoner> reasoners, List<SourceRule> program, List<Scene> scenes, Budget budget) {
        for (Reasoner reasoner : reasoners) {
            CostModel model = reasoner.model(program, budget);
            model.play(scenes, MAX_PLAY * reasoner.scale);
            models.put(reasoner, model);
        }
    }

    /** Compares whole programs with one, on some scenes. The function gives a multiple of its cost, which beyond 2 is a guess. */
    static ToDoubleFunction<List<SourceRule>> beside(
            Set<Reasoner> reasoners, List<SourceRule> program, List<Scene> scenes, Budget budget) {
        Map<Reasoner, Long> present = new EnumMap<>(Reasoner.class);
        reasoners.forEach(one -> present.put(one, 1 + one.model(program, budget).play(scenes, MAX_PLAY * one.scale)));
        double weights = reasoners.stream().mapToDouble(one -> one.weight).sum();
        return other -> present.entrySet().stream()
                .mapToDouble(one -> one.getKey().weight
                        / weights
                        * one.getKey().model(other, budget).play(scenes, 2 * one.getValue())
                        / one.getValue())
                .sum();
    }

    Gauges of(SourceRule rule) {
        List<CostModel.Gauge> gauges = new ArrayList<>();
        List<Double> shares = new ArrayList<>();
        double weights = models.keySet().stream().mapToDouble(one -> one.weight).sum();
        models.forEach((reasoner, model) -> model.gauge(rule)
                .filter(gauge -> gauge.share() > 0)
                .ifPresent(gauge -> {
                    gauges.add(gauge);
                    shares.add(gauge.share() * reasoner.weight / weights);
                }));
        double share = shares.stream().mapToDouble(Double::doubleValue).sum();
        return new Gauges(gauges, shares.stream().map(one -> one / share).toList(), share);
    }

    void add(SourceRule helper) {
        models.values().forEach(model -> model.add(helper));
    }

    void replace(SourceRule rule, List<SourceRule> others) {
        models.values().forEach(model -> model.replace(rule, others));
    }
}
