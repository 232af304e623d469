package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.TranslationCheck;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Looks for a reason why the rules in GDL may not be the game that was written in another dialect. */
final class TranslationAudit {
    private final AnalysisSession session;
    private final Lazy<Optional<Diagnostic>> shown;

    TranslationAudit(AnalysisSession session, long seed) {
        this.session = session;
        this.shown = new Lazy<>(() -> TranslationCheck.doubt(session.game(), seed, session.budget(Reserve.RULES)));
    }

    /** A reason that random play has met. */
    Optional<Diagnostic> shownDoubt() {
        return shown.get();
    }

    /** Such a reason, or else the lack of a proof that play stays within the tables of numbers. */
    Optional<Diagnostic> doubt() {
        RuleSheet sheet = session.game().sheet();
        return shownDoubt()
                .or(() -> sheet.overflow()
                        .filter(marker -> !neverOccurs(marker))
                        .flatMap(marker -> warning(sheet, marker)));
    }

    private static Optional<Diagnostic> warning(RuleSheet sheet, Struct marker) {
        return sheet.rules().stream()
                .filter(rule -> rule.relation().equals(Keywords.NEXT)
                        && marker.equals(rule.head().arg(0)))
                .findFirst()
                .map(rule -> Check.LIMIT_EXCEEDED.warning(
                        rule.span(),
                        "play may need a number outside the tables that stand for this game's arithmetic, such as that on line "
                                + rule.span().line()));
    }

    private boolean neverOccurs(Struct marker) {
        return session.types()
                        .result()
                        .filter(listed -> !listed.fluents().contains(marker))
                        .isPresent()
                && isNeverAGoal(marker);
    }

    /** In any state, since a missing row of a table may be just what keeps play from going on or from ending. */
    private boolean isNeverAGoal(Struct value) {
        List<GroundGame.Goal> goals = session.ground().result().orElseThrow().goals();
        int[] giving = IntStream.range(0, goals.size())
                .filter(goal -> goals.get(goal).value().equals(value))
                .toArray();
        return giving.length == 0
                || session.inquiry()
                        .map(asked -> neverGives(asked, giving))
                        .result()
                        .orElse(false);
    }

    private boolean neverGives(Inquiry inquiry, int[] goals) {
        Circuit circuit = inquiry.circuit();
        int given = circuit.gates()
                .or(Arrays.stream(goals).map(goal -> circuit.goals()[goal]).toArray());
        return inquiry.decide(List.of(Obligation.ofState(given)), session.budget(Stage.TRANSLATION))
                .get(0)
                .isNever();
    }
}
