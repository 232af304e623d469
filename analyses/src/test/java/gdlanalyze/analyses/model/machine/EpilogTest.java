package gdlanalyze.analyses.model.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.rules.slips.AmbiguousCell;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Lowering;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomEpilog;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares the translation of Epilog with the direct interpreter, and with what Stanford's is known to answer. */
class EpilogTest {
    private static final int GAMES = Integer.getInteger("gdl.epilogGames", 150);
    private static final String ITEMS = """
            role(a) init(control(a)) item(x) item(y) item(z) init(taken(z))
            other(X,Y) :- item(Y) & distinct(X,Y)
            free(Z) :- ~taken(Z)
            larger(X,Y,X) :- leq(Y,X)
            larger(X,Y,Y) :- leq(X,Y)
            copy(X,Y) :- same(X,Y)
            go(Y) :: over
            terminal :- over
            goal(a,100)
            """;

    @Test
    void randomGamesPlayAsTheInterpreterPlaysThem() {
        int compared = 0;
        for (int seed = 0; seed < GAMES; seed++) {
            String text = RandomEpilog.generate(seed);
            Loaded loaded = Loaded.from(text);
            assertThat(loaded.problems())
                    .filteredOn(Diagnostic::isError)
                    .as(text)
                    .allMatch(error -> error.message()
                            .matches(".*(not supported|variable left|too many|keep growing|rows|more than).*"));
            Optional<Game> game =
                    loaded.game().filter(valid -> valid.sheet().overflow().isEmpty());
            if (game.isPresent()) {
                assertThat(TranslationCheck.doubt(game.get(), seed, Budget.ofWork(200_000_000))
                                .map(Diagnostic::message)
                                .orElse(""))
                        .as("seed %d%n%s", seed, text)
                        .doesNotContain("differ");
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(GAMES / 2);
    }

    @Test
    void findingsOnRandomGamesShowOnlyTheAuthorsNamesAndLines() {
        for (int seed = 0; seed < GAMES / 5; seed++) {
            String text = "\n" + RandomEpilog.generate(seed);
            for (Finding finding : Games.report(text, 0.1, 1, Section.FINDINGS).findings()) {
                assertThat(finding.diagnostic().message())
                        .as("seed %d%n%s", seed, text)
                        .doesNotContainPattern("[a-z]_\\w|\\?\\w|\\? |\\(true|handled|deleted|builtin|line 1\\b");
                assertThat(finding.diagnostic().span().line() > 1
                                || finding.check().equals(Check.LIMIT_EXCEEDED))
                        .as("%s%n%s", finding, text)
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "legal(go(Y)) :- other(x,Y) & free(Y)#[(go y)]",
                "legal(go(Y)) :- free(Y) & item(Y)#[]",
                "legal(go(Y)) :- distinct(Y,x) & item(Y)#[]",
                "legal(go(Y)) :- copy(X,Y) & taken(X)#[(go z)]",
                "legal(go(N)) :- larger(3,12,N)#[(go 12)]",
                "legal(go(N)) :- countofall(X,other(x,X),N)#[(go 2)]",
                "legal(go(N)) :- countofall(X,item(X) & free(X),N) & item(X)#[(go 2)]",
                "legal(go(N)) :- plus(1,2,3,M) & times(M,2,2,N)#[(go 24)]",
                "legal(go(N)) :- evaluate(floor(quotient(plus(4,3),2)),N)#[(go 3)]",
                "legal(go(N)) :- quotient(7,2,N)#[(go 3.5)]",
                "legal(go(N)) :- evaluate(quotient(times(90,100),120),N)#[(go 75)]",
                "legal(go(X)) :- exists(X,taken(X)) & item(X)#[(go x), (go y), (go z)]"
            })
    void variablesGetTheirValuesFromLeftToRight(String rule, String moves) {
        RuleMachine machine = Games.rules(ITEMS + rule);
        assertThat(machine.legalMoves(machine.statesOf(Play.of(List.of())).get(0), 0))
                .hasToString(moves);
    }

    @Test
    void aViewThatNeedsItsInputsMayBeNegatedInsideARecursion() {
        RuleMachine machine = Games.rules(ITEMS + """
                link(x,y) link(y,z)
                bad(X) :- ~free(X)
                reach(X,X) :- item(X)
                reach(X,Z) :- link(X,Y) & reach(Y,Z) & ~bad(Z)
                legal(go(Z)) :- reach(x,Z)
                """);
        assertThat(machine.legalMoves(machine.statesOf(Play.of(List.of())).get(0), 0))
                .hasToString("[(go x), (go y)]");
    }

    @Test
    void anActionWithNoHandlerIsAddedToTheState() {
        RuleMachine machine = Games.rules(ITEMS + "legal(lit(X)) :- taken(X)");
        Struct lit = Struct.of("lit", Struct.of("z"));
        assertThat(machine.statesOf(Play.of(List.of(List.of(lit)))).get(1)).contains(lit);
    }

    @Test
    void aWrongTranslationConfirmsNoWitnessAndProvesNothing() {
        RuleSheet written = Games.load(ITEMS + "legal(go(x))").sheet();
        Game other = Games.load(ITEMS + "legal(go(y))");
        Game wrong = new Game(
                new RuleSheet(
                        Dialect.EPILOG, other.sheet().rules(), written.spellings(), written.forms(), Lowering.NONE),
                other.program());
        Play play = Play.of(List.of(List.of(Struct.of("go", Struct.of("y")))));
        assertThatThrownBy(() ->
                        new WitnessValidator(new RuleMachine(wrong, Budget.unlimited())).confirm(Target.win(0), play))
                .hasMessageContaining("differ in the legal moves");
        assertThat(TranslationCheck.doubt(wrong, 1, Budget.unlimited())).isPresent();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "init(n(1)) legal(grow) grow :: n(X) & times(X,3,Y) ==> ~n(X) & n(Y) terminal :- n(X) & ~leq(X,50000)#outside the tables",
                "legal(go) :- path(a,b) path(X,Z) :- path(X,Y) & link(Y,Z) path(X,Y) :- link(X,Y) link(a,b) terminal :- go#recurses too deeply",
                "role(b) init(control(b)) legal(go) go :: ~control(a) & control(a) terminal :- over#both be in control"
            })
    void nothingIsProvedWhereTheTranslationMayNotBeTheGame(String rules, String reason) {
        GameReport report =
                Games.report("role(a) init(control(a)) goal(a,100) " + rules, Section.PROPERTIES, Section.SIMULATION);
        assertThat(report.simulation().flatMap(Attempt::result)).isEmpty();
        assertThat(report.properties())
                .isNotEmpty()
                .allMatch(claim -> claim.verdict() instanceof Verdict.Unknown unknown
                        && unknown.reason().contains(reason));
    }

    @Test
    void ofSeveralGoalsOnlyTheFirstWins() {
        GameReport report = Games.report("goal(a,0)\n" + ITEMS + "legal(go(x))", Section.PROPERTIES);
        assertThat(Games.verdict(report, Property.WEAK_WINNABILITY)).isInstanceOf(Verdict.Unknown.class);
        assertThat(report.findings())
                .singleElement()
                .matches(finding -> finding.diagnostic().message().matches(".*line 1,.*line 10"));
    }

    @Test
    void twoRolesInControlAreReported() {
        GameReport report = Games.report(ITEMS + "legal(go(x)) role(b)\ninit(control(b))", Section.FINDINGS);
        assertThat(report.findings())
                .filteredOn(finding -> finding.check().equals(AmbiguousCell.RULE))
                .singleElement()
                .matches(finding -> finding.diagnostic().span().line() == 11);
    }

    @Test
    void aMisspeltFluentIsFoundInsideACount() {
        assertThat(Games.report(ITEMS + "legal(go(N)) :- countofall(X,takn(X),N)", Section.TEXT_FINDINGS)
                        .findings())
                .anyMatch(finding ->
                        finding.diagnostic().message().matches("takn\\(X\\) is true in no.*did you mean 'taken'\\?"));
    }
}
