package gdlanalyze.analyses.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.rules.dead.DeadRule;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule has a file of cases. A line that must be flagged has {@code ; BUG}, and a finding of that rule on any other fails. */
class LintRulesTest {
    private static final String WALK =
            "(role walker) (init (at 1)) (succ 1 2) (succ 2 3) (legal walker step) (goal walker 100) "
                    + "(<= (next (at ?y)) (true (at ?x)) (succ ?x ?y)) (<= terminal (true (at 3)))\n";

    private static List<Finding> findings(String text) {
        return Games.report(text, Section.FINDINGS).findings();
    }

    @ParameterizedTest
    @MethodSource("gdlanalyze.analyses.lint.engine.LintRules#names")
    void exactlyTheMarkedLinesAreFlagged(Check check) throws IOException {
        boolean isSpec = check.id().endsWith("-claim");
        String cases;
        try (InputStream in = getClass().getResourceAsStream("/lint/" + check.id() + (isSpec ? ".spec" : ".kif"))) {
            cases = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        List<String> lines =
                ((cases.startsWith("(role") ? "" : WALK) + cases).lines().toList();
        assertThat(
                        isSpec
                                ? Games.analysis("", WALK.strip())
                                        .with(Optional.of(new SpecFile("", cases)))
                                        .report(Set.of(Section.FINDINGS))
                                        .findings()
                                : findings(String.join("\n", lines)))
                .filteredOn(finding -> finding.check().equals(check))
                .map(finding -> finding.diagnostic().span().line())
                .isNotEmpty()
                .isEqualTo(IntStream.range(0, lines.size())
                        .filter(i -> lines.get(i).contains("; BUG"))
                        .mapToObj(i -> i + 1)
                        .toList());
    }

    @Test
    void soundSamplesHaveNoFindings() {
        assertThat(Samples.SOUND_GAMES)
                .allSatisfy(name ->
                        assertThat(findings(Samples.read(name))).as(name).isEmpty());
    }

    @Test
    void aCauseHidesAllThatFollowsFromIt() {
        assertThat(
                        findings(
                                WALK
                                        + "(<= finished (true (at 3))) (<= terminal finished) (<= (next tired) finsihed) (<= (legal walker rest) (true tired)) (<= (next (at 1)) (does walker rest))"))
                .singleElement()
                .extracting(finding -> finding.diagnostic().message())
                .asString()
                .endsWith("did you mean 'finished'?");
    }

    @Test
    void aGameThatCannotBeGroundedStillGetsTheRulesOfPlay() {
        GameReport report = Games.report("""
      (role r) (init (list nil)) (init (fuel 0)) (init (clock 0)) (goal r 50)
      (<= (init (cell ?x blank)) (spot ?x)) (spot 1) (spot 2) (spot 3) (spot 4) (more 0 1)
      (<= (legal r (put ?x)) (spot ?x))
      (<= (next (list (cons ?x ?rest))) (true (list ?rest)) (does r (put ?x)))
      (<= (next (cell ?x stone)) (does r (put ?x)))
      (<= (next (cell ?x ?v)) (true (cell ?x ?v)) (does r (put ?y)) (or (distinct ?x ?y) (distinct ?y 1)))
      (<= (next (fuel ?y)) (true (fuel ?x)) (more ?x ?y))
      (<= (next (clock (s ?t))) (true (clock ?t)))
      (<= terminal (true (clock (s (s (s (s (s (s (s (s (s (s (s (s 0)))))))))))))))
      (<= terminal (true (cell ?x stone)) (ring ?x ?y) (ring ?y ?x)) (ring 1 2) (ring 2 3) (ring 3 1)
      """, 0.02, 1, Section.FINDINGS, Section.GROUNDING);
        assertThat(report.grounding().orElseThrow().failure()).isPresent();
        assertThat(report.findings())
                .map(finding -> finding.check().id())
                .contains("ambiguous-cell", "counter-overflow", "dead-rule", "unwinnable");
    }

    @Test
    void aMirroredRuleWithTheOtherSignIsAnAsymmetry() {
        assertThat(findings("""
      (role a) (role b) (init (turn a)) (<= (goal ?r 100) (role ?r))
      (<= (legal a go) (true (turn a))) (<= (legal b go) (true (turn b)))
      (<= (legal a wait) (true (turn b))) (<= (legal b wait) (true (turn a)))
      (<= (next (turn a)) (true (turn b))) (<= (next (turn b)) (true (turn a)))
      (<= (next (gone a)) (does a go) (not (true (gone b))))
      (<= (next (gone b)) (does b go) (true (gone a)))
      (<= terminal (true (gone ?r)))
      """))
                .anyMatch(finding ->
                        finding.diagnostic().message().endsWith("(true (gone a)) where that suggests the opposite"));
    }

    @Test
    void aDeadlockAtTheStartHidesWhatItKills() {
        assertThat(findings(WALK.replace("(legal walker step)", "(<= (legal walker step) (true (at 2)))")))
                .map(finding -> finding.check().id())
                .containsExactly("deadlock");
    }

    @Test
    void aDeadRuleNamesWhatKillsIt() {
        assertThat(findings(WALK + "(<= terminal (true (at 1)) (true (at 2)))")
                        .get(0)
                        .diagnostic()
                        .message())
                .contains("at most 1 of (true (at 1))");
    }

    @Test
    void anUnwinnableGameGivesItsBestScore() {
        assertThat(findings(WALK.replace("walker 100", "walker 60"))
                        .get(0)
                        .diagnostic()
                        .message())
                .endsWith("the best score is 60");
    }

    @Test
    void anInfixFindingQuotesTheAuthorsNotation() {
        assertThat(
                        findings(
                                "role(a). init(at(x)). legal(a,go). next(done). goal(a,100).\nterminal :- true(done), true(at(x)).\nterminal :- true(done) & isAt(Y,z).\nisAt(x,x)."))
                .anyMatch(finding -> finding.diagnostic().message().contains("isAt(Y,z) never holds")
                        && finding.diagnostic().span().equals(new Span(3, 33, 3, 34)));
    }

    @Test
    void aRuleThatIsCalledDeadFiresInNoStateOfARandomGame() {
        int dead = 0;
        for (int seed = 0; seed < 25; seed++) {
            String text = RandomGames.generate(seed);
            RuleMachine machine = Games.rules(text);
            List<Set<Struct>> states = Games.states(machine);
            for (Finding finding : findings(text).stream()
                    .filter(one -> one.check().equals(DeadRule.RULE))
                    .toList()) {
                List<Rule> rules = machine.game().program().stream()
                        .filter(rule ->
                                rule.origin().equals(finding.diagnostic().span())
                                        && !rule.relation().isGenerated())
                        .toList();
                dead += rules.size();
                for (Set<Struct> state : states) {
                    Stream.concat(Stream.of(List.<Struct>of()), machine.inspect(state).jointMoves().stream())
                            .forEach(joint -> rules.stream()
                                    .filter(rule ->
                                            !joint.isEmpty() || !rule.relation().equals(Keywords.NEXT))
                                    .forEach(rule -> assertThat(
                                                    machine.in(state, joint).conclusions(rule))
                                            .as("%s in %s", rule, text)
                                            .isEmpty()));
                }
            }
        }
        assertThat(dead).isPositive();
    }
}
