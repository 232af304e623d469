package gdlanalyze.datalog.gdl.read;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import gdlanalyze.datalog.topdown.Prover;
import gdlanalyze.samples.Samples;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetsTest {
    private static final String PREFIX = """
            (role a) (init (at 1)) (succ 1 2)
            (<= (legal a (go ?y)) (true (at ?x)) (succ ?x ?y) (not (true done)) (distinct ?x ?y))
            (<= terminal (or (true done) (true (at 2))))
            """;

    private static List<String> rules(String text) {
        Reading reading = Sheets.read(text, Optional.empty(), Budget.unlimited());
        assertThat(reading.problems()).isEmpty();
        return reading.sheet().rules().stream()
                .map(rule -> rule.asTerm().toString())
                .toList();
    }

    private static Diagnostic onlyProblem(String text) {
        List<Diagnostic> problems =
                Sheets.read(text, Optional.empty(), Budget.unlimited()).problems();
        assertThat(problems).hasSize(1);
        return problems.get(0);
    }

    private static List<String> answers(String text, String relation, int arity) {
        Loaded loaded = Loaded.from(text);
        return TermOrder.sorted(new Prover(loaded.program().orElseThrow(), Budget.unlimited())
                        .answers(new Signature(relation, arity).generalAtom()))
                .stream()
                .map(Struct::toString)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "role(a) init(at(1)) succ(1,2) % HRF\nlegal(a,go(Y)) :- true(at(X)) & succ(X,Y)\n & ~true(done) & distinct(X,Y)\nterminal :- true(done) | true(at(2))",
                "role(a). init(at(1)). succ(1,2).\nlegal(a,go(Y)) :- true(at(X)), succ(X,Y), not true(done), X != Y.\nterminal :- true(done); true(at(2)).\n#show legal/2.",
                ":- module(game, []).\nrole(a). /* Prolog */ init(at(1)). succ(1,2).\nlegal(a,go(Y)) :- true(at(X)), succ(X,Y), \\+(true(done)), X \\== Y.\nterminal :- (true(done) ; true(at(2)))."
            })
    void eachInfixSpellingReadsAsThePrefixForm(String text) {
        assertThat(rules(text)).isEqualTo(rules(PREFIX));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(%s)",
                "(START match1 a (%s) 10 10)",
                "The rules (new):\n```lisp\n%s```\nThat's all :-)",
                "\uFEFF%s"
            })
    void wrappersAreTakenOff(String wrapper) {
        assertThat(rules(wrapper.formatted(PREFIX))).isEqualTo(rules(PREFIX));
    }

    @Test
    void infixNamesThatDifferInCaseStayApart() {
        assertThat(answers(
                        "role(a). p(allIn). q(allin). r(X) :- p(X), q(X). s(X,Xa,XA) :- p(X), p(Xa), q(XA).", "r", 1))
                .isEmpty();
        assertThat(Sheets.read("role(a). p(allIn).", Optional.empty(), Budget.unlimited())
                        .sheet()
                        .spell(Struct.of("p", Struct.of("allin"))))
                .isEqualTo("p(allIn)");
    }

    @Test
    void anUnderscoreUnderANegationMeansForNone() {
        assertThat(answers("role(a). n(1..3). e(1,2). e(2,3). last(X) :- n(X), not e(X,_).", "last", 1))
                .containsExactly("(last 3)");
    }

    @Test
    void arithmeticAndTuplesAreEvaluated() {
        assertThat(answers("role(a). n(1..4). p((X,Y*2-1)) :- n(X), Y = X+1, Y <= 3.", "p", 1))
                .containsExactly("(p (tuple 1 3))", "(p (tuple 2 5))");
    }

    @Test
    void anInfixErrorStandsAtItsToken() {
        assertThat(onlyProblem("role(a).\nlegal(a,go) :- p(1,).\nterminal :- q.")
                        .span())
                .isEqualTo(new Span(2, 20, 2, 21));
    }

    @Test
    void whatIsNotSupportedIsNamedOnce() {
        assertThat(onlyProblem("<!DOCTYPE html>\n<html>(role a) (((").message()).contains("HTML");
        assertThat(onlyProblem(PREFIX + "(<= terminal (knows a done)) (<= over (knows done))")
                        .message())
                .contains("GDL-III");
        assertThat(onlyProblem(PREFIX + "p(X) :- q(X, Y), r((Y).").message()).contains("Prolog");
        assertThat(onlyProblem("(role a) (<= terminal (true p ?s) (true q ?s))").message())
                .contains("situation");
        assertThat(onlyProblem("role(a).\n:- true(p), true(q).").message()).contains("constraints");
    }

    @Test
    void mutatedFilesGiveProblemsInsideTheTextAndNoCrash() {
        Random random = new Random(1);
        List<String> seeds = List.of(
                PREFIX,
                Samples.read("climbers.hrf"),
                Samples.read("tictactoe.kif"),
                "role(a). n(1..3). p((X,Y)) :- n(X), Y is X*2, \\+ q(X,_), (X < Y ; X = 'a b'). q(1,2).",
                "role(a)\nc(N) :- countofall(f(X),g(X),N)\na(X) :: ~g(X) & same(X,Y) ==> a(Y) & g(1)");
        List<String> pieces = List.of(
                "(",
                ")",
                "?",
                "<=",
                ":-",
                "::",
                "==>",
                "~",
                "&",
                "|",
                ",",
                ".",
                "..",
                "_",
                "X",
                "'",
                "%",
                ";",
                "\r",
                "not",
                "or",
                "-",
                "+",
                "=",
                "```\n",
                "\uD83D\uDE00",
                "role(",
                "true");
        for (int round = 0; round < 4000; round++) {
            StringBuilder text = new StringBuilder(seeds.get(round % seeds.size()));
            for (int edit = random.nextInt(3); edit >= 0; edit--) {
                int at = random.nextInt(text.length());
                text.replace(
                        at,
                        Math.min(text.length(), at + random.nextInt(4)),
                        random.nextInt(4) == 0 ? "" : pieces.get(random.nextInt(pieces.size())));
            }
            SourceText source = new SourceText(text.toString());
            assertThat(Loaded.from(source.text()).problems())
                    .as(source.text())
                    .allMatch(problem -> source.start(problem.span()) <= source.end(problem.span()));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "role(a). p(5). q(Y) :- p(X), Y is X mod 2.#'mod' is not supported",
                "role(a). p(5). q(X) :- p(X) r.#expected ',' or '.'",
                "role(a) go :: p => q#is '==>'",
                "role(a). p(5). q(X) :- p(X), r :- p(5).#joins the next rule"
            })
    void aSlipInInfixIsNotReadAsMoreFacts(String text, String message) {
        assertThat(onlyProblem(text).message()).contains(message);
    }
}
