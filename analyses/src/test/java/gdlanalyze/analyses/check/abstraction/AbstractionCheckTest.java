package gdlanalyze.analyses.check.abstraction;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.kernel.AbstractionCheck;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Spoils abstractions in one way at a time. The kernel must refuse each. */
class AbstractionCheckTest {
    private static final String GAME = """
            (role ann) (role bob) (init (step 0)) (succ 0 1) (succ 1 2) (spot a) (spot b) (init (on a))
            (<= (next (step ?y)) (true (step ?x)) (succ ?x ?y))
            (<= (next (on ?x)) (does ann (put ?x)))
            (<= (next (turn ?r)) (does ?r wait))
            (<= (legal ?r (put ?x)) (role ?r) (spot ?x) (not (true (on ?x))))
            (<= (legal ?r wait) (role ?r) full)
            (<= full (true (on a)) (true (on b)))
            (<= terminal (true (step 2)))
            (<= terminal full)
            (<= (goal ?r 100) (true (turn ?r)) (not full))
            (<= (goal ?r 0) (role ?r) (not (true (turn ?r))))
            """;

    private static Abstraction abstraction(String text, Abstraction.Aspect aspect, int depth) {
        RuleMachine machine = Games.rules(text);
        return new Abstraction(
                machine, Inference.of(machine.game().program(), Budget.unlimited()), aspect, depth, Budget.unlimited());
    }

    private static boolean accepts(Abstraction abstraction, List<Rule> rules) {
        AbstractionCheck.Claim claim = abstraction.claim();
        return abstraction.isAccepted(
                new AbstractionCheck.Claim(rules, claim.meanings(), claim.oracles(), claim.kept()), Budget.unlimited());
    }

    private static <T> List<T> replaced(List<T> all, int at, List<T> others) {
        return Stream.of(all.subList(0, at), others, all.subList(at + 1, all.size()))
                .flatMap(List::stream)
                .toList();
    }

    @ParameterizedTest
    @EnumSource(Abstraction.Aspect.class)
    void whatIsBuiltForRandomGamesPasses(Abstraction.Aspect aspect) {
        for (int seed = 0; seed < 60; seed++) {
            Abstraction built = abstraction(RandomGames.generate(seed), aspect, seed % 3);
            assertThat(accepts(built, built.claim().rules()))
                    .as("seed %d", seed)
                    .isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource(Abstraction.Aspect.class)
    void noRuleMayBeLostAndNoConditionDroppedOrNegated(Abstraction.Aspect aspect) {
        Abstraction built = abstraction(GAME, aspect, 2);
        List<Rule> rules = built.claim().rules();

        assertThat(accepts(built, rules)).isTrue();
        for (int at = 0; at < rules.size(); at++) {
            Rule rule = rules.get(at);
            assertThat(accepts(built, replaced(rules, at, List.of())))
                    .as("without %s", rule)
                    .isFalse();
            for (int place = 0; place < rule.body().size(); place++) {
                Literal.Atom atom = (Literal.Atom) rule.body().get(place);
                for (List<Literal> other : List.<List<Literal>>of(
                        List.of(), List.of(new Literal.Atom(atom.atom(), !atom.positive(), atom.span())))) {
                    Rule spoilt = new Rule(rule.head(), replaced(rule.body(), place, other), rule.origin());
                    assertThat(accepts(built, replaced(rules, at, List.of(rule, spoilt))))
                            .as("with %s", spoilt)
                            .isFalse();
                }
            }
        }
    }

    @Test
    void twoAnswersMayNotShareAnOracle() {
        Abstraction built = abstraction(GAME, Abstraction.Aspect.ENDING, 2);
        AbstractionCheck.Claim claim = built.claim();
        Struct first = claim.oracles().values().iterator().next();
        Map<Struct, Struct> shared = new HashMap<>(claim.oracles());
        shared.replaceAll((answer, oracle) -> first);
        UnaryOperator<Struct> merge = atom -> new Struct(
                atom.name(),
                atom.args().stream()
                        .map(arg -> claim.oracles().containsValue(arg) ? first : arg)
                        .toList());
        List<Rule> rules = claim.rules().stream()
                .map(rule -> new Rule(
                        merge.apply(rule.head()),
                        rule.atoms().stream()
                                .<Literal>map(
                                        one -> new Literal.Atom(merge.apply(one.atom()), one.positive(), one.span()))
                                .toList(),
                        rule.origin()))
                .toList();

        assertThat(shared).hasSizeGreaterThan(1);
        assertThat(built.isAccepted(
                        new AbstractionCheck.Claim(rules, claim.meanings(), shared, claim.kept()), Budget.unlimited()))
                .isFalse();
    }

    @Test
    void aFluentThatAMoveSetsIsNoClockwork() {
        assertThat(acceptsByHand(
                        "(<= (next lit) (does ann go)) (<= terminal (true lit))",
                        "(<= (next lit) (does ann go)) (<= ends (true lit))"))
                .isFalse();
        assertThat(acceptsByHand("(next lit) (<= terminal (true lit))", "(next lit) (<= ends (true lit))"))
                .isTrue();
    }

    @Test
    void aFluentThatIsAVariableCouldBeAnOracles() {
        assertThat(acceptsByHand("(<= terminal (true ?any))", "(<= ends (true ?any))"))
                .isFalse();
    }

    @Test
    void anAnswerMayNotRestOnItself() {
        assertThat(acceptsByHand("terminal (<= terminal terminal)", "ends (<= ends ends)"))
                .isFalse();
    }

    @Test
    void aRelationThatIsNotCopiedMeansNothing() {
        assertThat(acceptsByHand("always (<= terminal always)", "(<= ends always)"))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p (<= terminal p)                   | (<= ends q) q | p          | true
            p (<= terminal p)                   | (<= ends q)   | p p        | false
            p (<= terminal p r)                 | (<= ends q) q | p r        | false
            p (<= terminal (not p))             | (<= ends q) q | (not p)    | false
            (init lit) (<= terminal (true lit)) | (<= ends q)   | (true lit) | false
            """)
    void anAnswerWithNoOracleMeansOneRelation(String real, String rules, String meaning, boolean accepted) {
        assertThat(acceptsByHand(real, rules, Map.of(Struct.of("q"), conditions(meaning)), Map.of()))
                .isEqualTo(accepted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (not (p a))  | (p a)       | ''       | true
            (not (p a))  | (p a) (p b) | ''       | false
            (not (p a))  | (not (p a)) | (init q) | false
            (not (p ?x)) | (p ?x)      | (init q) | false
            """)
    void aNegatedAnswerMeansOneGroundAtom(String condition, String meaning, String atFirst, boolean accepted) {
        Struct answer = Struct.of("true", Struct.of("q"));
        assertThat(acceptsByHand(
                        "(init (at a)) (p c) (<= terminal (true (at ?x)) " + condition + ")",
                        """
                        (role oracle) (legal oracle yes) (legal oracle no) (goal oracle 0) (<= (next q) (does oracle yes))
                        (init (at a)) (<= ends (true (at ?x)) (not (true q)))
                        """ + atFirst,
                        Map.of(answer, conditions(meaning)),
                        Map.of(answer, Struct.of("oracle"))))
                .isEqualTo(accepted);
    }

    private static List<Literal> conditions(String text) {
        return Loaded.from("(<= meaning " + text + ")")
                .program()
                .orElseThrow()
                .get(0)
                .body();
    }

    private static boolean acceptsByHand(String real, String rules) {
        return acceptsByHand(real, rules, Map.of(), Map.of());
    }

    /** Besides the given answers, the abstraction has {@code ends}, which says whether the state is terminal. */
    private static boolean acceptsByHand(
            String real, String rules, Map<Struct, List<Literal>> answers, Map<Struct, Struct> oracles) {
        Abstraction built = abstraction("(role ann) (legal ann go) (goal ann 0) " + real, Abstraction.Aspect.ENDING, 0);
        List<Rule> program = Loaded.from("(role ann) (legal ann yes) (<= terminal ends) " + rules)
                .program()
                .orElseThrow();
        Map<Struct, List<Literal>> meanings = new LinkedHashMap<>(Map.of(Struct.of("ends"), conditions("terminal")));
        meanings.putAll(answers);
        return built.isAccepted(new AbstractionCheck.Claim(program, meanings, oracles, Set.of()), Budget.unlimited());
    }
}
