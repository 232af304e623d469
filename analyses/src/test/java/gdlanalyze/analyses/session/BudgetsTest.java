package gdlanalyze.analyses.session;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.samples.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetsTest {
    @Test
    void askingForMoreNeverDecidesLess() {
        int undecided = 0;
        for (String name : Samples.games()) {
            for (double effort : new double[] {0.0003, 0.003}) {
                String text = Samples.read(name);
                List<PropertyVerdict> alone =
                        Games.report(text, effort, 1, Section.PROPERTIES).properties();
                List<PropertyVerdict> among =
                        Games.report(text, effort, 1, Section.values()).properties();
                assertThat(among.stream().map(claim -> claim.verdict().id()))
                        .as(name)
                        .containsExactlyElementsOf(alone.stream()
                                .map(claim -> claim.verdict().id())
                                .toList());
                undecided += (int) alone.stream()
                        .filter(claim -> claim.verdict() instanceof Verdict.Unknown)
                        .count();
            }
        }
        assertThat(undecided).isPositive();
    }

    @Test
    void anUnknownVerdictSaysWhichKindOfLimitStoppedIt() {
        assertThat(kinds(Games.report(Samples.read("tictactoe.kif"), 0.0003, 1, Section.PROPERTIES)))
                .containsOnly(Stop.Kind.WORK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"grounding", "searching all states"})
    void aCancelledAnalysisReportsThat(String stage) {
        List<Analysis> running = new ArrayList<>();
        try (Workers workers = new Workers(2)) {
            running.add(new Analysis("game.kif", Samples.read("tictactoe.kif"), Settings.defaults(), workers, begun -> {
                if (begun.equals(stage)) {
                    running.get(0).cancel();
                }
            }));
            assertThat(kinds(running.get(0).report(Set.of(Section.values())))).containsOnly(Stop.Kind.CANCELLED);
        }
    }

    private static List<Stop.Kind> kinds(GameReport report) {
        return report.properties().stream()
                .flatMap(claim -> claim.verdict() instanceof Verdict.Unknown unknown
                        ? Stream.of(unknown.stop().kind())
                        : Stream.empty())
                .toList();
    }
}
