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
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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

    /** In the abstraction, {@code ends} is the answer to whether the state is terminal. */
    private static boolean acceptsByHand(String real, String rules) {
        Abstraction built = abstraction("(role ann) (legal ann go) (goal ann 0) " + real, Abstraction.Aspect.ENDING, 0);
        List<Rule> program = Loaded.from("(role ann) (legal ann yes) (<= terminal ends) " + rules)
                .program()
                .orElseThrow();
        List<Literal> terminal = List.of(new Literal.Atom(Struct.of("terminal"), true, Span.START));
        return built.isAccepted(
                new AbstractionCheck.Claim(program, Map.of(Struct.of("ends"), terminal), Map.of(), Set.of()),
                Budget.unlimited());
    }
}
