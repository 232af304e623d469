package gdlanalyze.analyses.check.inquiry;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.samples.RandomGames;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InquiryTest {
    @Test
    void theSolverNeverDeniesWhatALookAtAllStatesFinds() {
        int proved = 0;
        for (int seed = 0; seed < 20; seed++) {
            AnalysisSession session = Games.session(RandomGames.generate(seed), Section.STRUCTURE);
            Inquiry complete = session.inquiry().orStop();
            Circuit circuit = complete.circuit();
            Random random = new Random(seed);
            IntSupplier fluent = () -> circuit.holds(random.nextInt(circuit.fluents())) ^ random.nextInt(2);
            List<Obligation.Never> questions = Stream.generate(() -> random.nextBoolean()
                            ? Obligation.ofState(circuit.gates().and(fluent.getAsInt(), fluent.getAsInt()))
                            : Obligation.ofMove(circuit.gates()
                                    .and(fluent.getAsInt(), circuit.next()[random.nextInt(circuit.fluents())])))
                    .limit(20)
                    .toList();
            List<Answer> exact = complete.decide(questions, Budget.unlimited());
            Set<Integer> denied = complete.prove(questions, Budget.unlimited()).keySet();
            assertThat(denied).allMatch(question -> exact.get(question).isNever());
            proved += denied.size();
        }
        assertThat(proved).isGreaterThan(20);
    }
}
