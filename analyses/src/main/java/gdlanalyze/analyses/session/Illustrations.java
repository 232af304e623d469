package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.symbol.RelationGraph;
import gdlanalyze.datalog.gdl.symbol.SymbolIndex;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a page draws.
 *
 * @param start the initial state, unless a limit stopped it
 * @param states those of each play in the report
 */
public record Illustrations(
        RelationGraph relations,
        List<Layout.Board> boards,
        Optional<List<Struct>> start,
        Map<Play, List<List<Struct>>> states) {
    static Illustrations of(Analysis analysis, GameReport report, Supplier<AnalysisSession> session) {
        Map<Play, List<List<Struct>>> states = new HashMap<>();
        Play none = Play.of(List.of());
        Attempt.run(() -> {
            RuleMachine machine = new RuleMachine(
                    analysis.loaded().game().orElseThrow(),
                    Reserve.PLAYING.of(analysis.clock(), analysis.settings().effort()));
            Stream.concat(Stream.of(none), report.witnesses().map(WitnessValidator.Witness::play))
                    .distinct()
                    .forEach(play -> Attempt.run(() -> states.put(
                            play,
                            machine.statesOf(play).stream()
                                    .map(TermOrder::sorted)
                                    .toList())));
        });
        return new Illustrations(
                RelationGraph.of(SymbolIndex.of(analysis.source(), report.dialect())),
                Attempt.of(() -> session.get().boards()).result().orElse(List.of()),
                Optional.ofNullable(states.get(none)).map(only -> only.get(0)),
                states);
    }
}
