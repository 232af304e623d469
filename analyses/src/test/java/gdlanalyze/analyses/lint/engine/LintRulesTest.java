package gdlanalyze.analyses.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.rules.dead.DeadRule;
import gdlanalyze.analyses.model.machine.RuleMachine;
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
