package gdlanalyze.analyses.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PortfolioTest {
    private final Context context = new Context(1, new Workers(1), stage -> {});

    @ParameterizedTest
    @EnumSource(
            value = Technique.class,
            names = {"INDUCTION", "IC3", "BOUNDED"})
    void eachTechniqueAnswersQuestionsAboutMovesAsALookAtAllStatesDoes(Technique technique) {
        int decided = 0;
        for (int seed = 0; seed < 25; seed++) {
            AnalysisSession session = Games.session(RandomGames.generate(seed));
            Inquiry complete = session.inquiry().orStop();
            Circuit circuit = complete.circuit();
            Random random = new Random(seed);
            List<Obligation.Never> questions = Stream.generate(() -> Obligation.ofMove(circuit.gates()
                            .and(
                                    circuit.holds(random.nextInt(circuit.fluents())) ^ random.nextInt(2),
                                    circuit.next()[random.nextInt(circuit.fluents())])))
                    .limit(6)
                    .toList();
            List<Answer> exact = complete.decide(questions, Budget.unlimited());
            Occurring results = new Occurring(questions.size(), new HashMap<>());
            new Portfolio(
                            new Subject(session.game(), context),
                            complete.signals().probing(questions),
                            List.of(circuit.initialState()),
                            EnumSet.of(technique),
                            results)
                    .prove(Budget.ofWork(40_000_000));
            results.occurs()
                    .forEach((target, occurs) -> assertThat(occurs)
                            .isEqualTo(exact.get(target.role()).occurs()));
            decided += results.occurs().size();
        }
        assertThat(decided).isGreaterThan(25);
    }

    @Test
    void aLaterQuestionUsesTheInvariantsOfAnEarlierOne() {
        String text = Samples.read("tictactoe.kif");
        Signals all = Games.signals(text);
        Signals signals = all.probing(all.literals().get(Target.DEADLOCK));
        Subject subject = new Subject(Games.load(text), context);
        List<Proof> proofs = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            new Portfolio(
                            subject,
                            signals.overlay(),
                            List.of(signals.circuit().initialState()),
                            EnumSet.of(Technique.INDUCTION),
                            new Occurring(1, new HashMap<>(), proofs))
                    .prove(Budget.unlimited());
        }
        assertThat(proofs.get(0).invariants()).isNotEmpty();
        assertThat(proofs.get(1).invariants()).isEmpty();
    }

    @Test
    void theGatesOfAQuestionStayOutOfTheCircuit() {
        AnalysisSession session = Games.session(Samples.read("tictactoe.kif"), Section.STRUCTURE);
        Circuit circuit = session.circuit().orStop();
        int nodes = session.inquiry().orStop().circuit().gates().nodes();
        session.structure();
        assertThat(session.inquiry().orStop().circuit().gates().nodes()).isEqualTo(nodes);
        assertThatThrownBy(() -> circuit.gates().and(circuit.holds(0), circuit.holds(5), circuit.does(3)))
                .hasMessageContaining("frozen");
    }

    @Test
    void aLookAtAllStatesDoesNotRuleOutWhatAFreeNodeAllows() {
        Inquiry inquiry = Games.session(Samples.read("tictactoe.kif")).inquiry().orStop();
        assertThat(inquiry.decide(
                                List.of(Obligation.ofMove(
                                        inquiry.circuit().gates().free())),
                                Budget.ofWork(200_000_000))
                        .get(0)
                        .isNever())
                .isFalse();
    }

    private record Occurring(int count, Map<Target, Boolean> occurs, List<Proof> proofs) implements Results {
        Occurring(int count, Map<Target, Boolean> occurs) {
            this(count, occurs, new ArrayList<>());
        }

        @Override
        public Set<Target> open() {
            return IntStream.range(0, count)
                    .mapToObj(Target::probe)
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }

        @Override
        public void reach(Target target, Play play, Method method, Budget budget) {
            occurs.put(target, true);
        }

        @Override
        public void exclude(Target target, Method method) {
            occurs.put(target, false);
        }

        @Override
        public void prove(Target target, ProofSearch.Excluded proof) {
            occurs.put(target, false);
            proofs.add(proof.proof());
        }
    }
}
