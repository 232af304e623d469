package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.play.Tablebase;
import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.analyses.play.search.Aid;
import gdlanalyze.analyses.play.search.Knowledge;
import gdlanalyze.analyses.play.search.LatchedEndings;
import gdlanalyze.analyses.transform.optimize.Optimizer;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Stop;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.FutureTask;

/** Finds out what a player can use, the most useful first, and stops with what it has when the start clock ends. */
public final class Preparation {
    private static final int MAX_SYMMETRIES = 16;

    private final Analysis analysis;
    private final Set<Aid> aids;
    private volatile Knowledge known;

    private Preparation(Analysis analysis, Set<Aid> aids) {
        this.analysis = analysis;
        this.aids = aids;
        this.known = Knowledge.of(PackedGame.onRules(analysis.loaded().game().orElseThrow()));
    }

    /** For a valid game. It returns when the analysis's time limit ends, if there is one, and cancels the analysis. */
    public static Knowledge of(Analysis analysis, Set<Aid> aids) {
        Preparation preparation = new Preparation(analysis, aids);
        FutureTask<Optional<Stop>> task = new FutureTask<>(() -> Attempt.run(preparation::run));
        Workers.newThread(task).start();
        Workers.await(task, analysis.clock().timeLeft());
        analysis.cancel();
        return preparation.known;
    }

    private void run() {
        AnalysisSession session = analysis.session(Set.of());
        Optional<Circuit> compiled = session.circuit().result().map(Circuit::withoutIrrelevantFluents);
        if (compiled.isEmpty()) {
            known = Knowledge.of(PackedGame.onRules(
                    Optimizer.ordered(session.machine(), analysis.settings().seed(), session.budget(Stage.HINT))));
            return;
        }
        Circuit circuit = compiled.get();
        PackedGame game = PackedGame.on(circuit, session.game());
        known = Knowledge.of(game);
        analysis.context().progress().accept("preparing to play");

        if (aids.contains(Aid.EXACT)) {
            known = known.withTablebase(Tablebase.of(
                    Signals.bare(circuit, session.game()), analysis.context(), session.budget(Stage.TABLEBASE)));
        }
        if (known.tablebase().isEmpty()) {
            study(session, circuit);
        }
    }

    private void study(AnalysisSession session, Circuit circuit) {
        if (aids.contains(Aid.PLANS) || aids.contains(Aid.DISTANCE)) {
            known = known.withHeuristics(session.heuristics());
        }
        if (aids.contains(Aid.SUBGAMES) || aids.contains(Aid.EXACT)) {
            known = known.withSplit(session.split().result().filter(split -> split.kind() != Decomposition.Kind.NONE));
        }
        if (aids.contains(Aid.SYMMETRIES)) {
            known = known.withSymmetries(
                    session.symmetries().keepingRoles(circuit.fluents() + circuit.moves(), MAX_SYMMETRIES));
        }
        if (aids.contains(Aid.LATCHES)) {
            List<Structure.GoalLatch> latches =
                    session.structure().dynamics().orStop().goalLatches();
            known = known.searching(LatchedEndings.of(known.game(), latches));
        }
    }
}
