package gdlanalyze.analyses.support;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.CircuitCompiler;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Printer;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shorthand for tests that start from the text of a game. */
public final class Games {
    private Games() {}

    public static Game load(String text) {
        Loaded loaded = Loaded.from(text);
        return loaded.game().orElseThrow(() -> new AssertionError(loaded.problems() + " in\n" + text));
    }

    public static Context context() {
        return new Context(1, new Workers(1), stage -> {});
    }

    public static RuleMachine rules(String text) {
        return new RuleMachine(load(text), Budget.unlimited());
    }

    public static Circuit circuit(String text) {
        return CircuitCompiler.compile(
                Grounder.ground(load(text), new EmbeddedEngine(), Budget.unlimited()), Budget.unlimited());
    }

    public static Signals signals(String text) {
        return Signals.of(circuit(text), rules(text));
    }

    public static GameReport report(String text, Section... sections) {
        return report(text, 1, 1, sections);
    }

    public static GameReport report(String text, double effort, int jobs, Section... sections) {
        Settings settings = Settings.defaults().withEffort(effort);
        try (Workers workers = new Workers(jobs)) {
            return new Analysis("game.kif", text, settings, workers, stage -> {}).report(Set.of(sections));
        }
    }

    public static Analysis analysis(String path, String text) {
        return new Analysis(path, text, Settings.defaults(), new Workers(1), stage -> {});
    }

    public static Verdict verdict(GameReport report, Property property) {
        return report.properties().stream()
                .filter(claim -> claim.property() == property)
                .findFirst()
                .orElseThrow()
                .verdict();
    }

    /** Every reachable state, by the rules. */
    public static List<Set<Struct>> states(RuleMachine machine) {
        List<Set<Struct>> states = new ArrayList<>(List.of(machine.initialState()));
        Set<Set<Struct>> seen = new HashSet<>(states);
        for (int i = 0; i < states.size(); i++) {
            Set<Struct> state = states.get(i);
            machine.inspect(state).jointMoves().stream()
                    .map(joint -> machine.next(state, joint))
                    .filter(seen::add)
                    .forEach(states::add);
        }
        return states;
    }

    public static AnalysisSession session(String text, Section... plan) {
        return analysis("game.kif", text).session(Set.of(plan));
    }

    /** The same game with its rules in another order, and each symbol that has no meaning in GDL spelled as {@code names} says. */
    public static String disguise(String text, long seed, UnaryOperator<String> names) {
        List<SourceRule> rules = new ArrayList<>(load(text).sheet().rules());
        List<SourceRule> roles = rules.stream()
                .filter(rule -> rule.relation().equals(Keywords.ROLE))
                .toList();
        rules.removeAll(roles);
        Collections.shuffle(rules, new Random(seed));
        Set<String> fixed = Set.of("<=", "not", "or", "and", "distinct");
        return Stream.concat(roles.stream(), rules.stream())
                .map(rule -> Printer.prefix(
                        rule.body().isEmpty() ? rule.head() : rule.asTerm(),
                        name -> name.startsWith("?")
                                        || fixed.contains(name)
                                        || Keywords.named(name).isPresent()
                                        || (rule.relation().equals(Keywords.GOAL)
                                                && name.equals(
                                                        rule.head().arg(1).toString()))
                                ? name
                                : names.apply(name)))
                .collect(Collectors.joining("\n"));
    }
}
