package gdlanalyze.datalog.gdl.read;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.Samples;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people write them. */
class RealFilesTest {
    private static final String PREFIX = Samples.read("heaps.kif");
    private static final String EPILOG = "role(r) init(control(r)) legal(go) go :: over terminal :- over goal(r,100)\n";

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of("<<<<<<< HEAD\n(a)\n=======\n(b)\n>>>>>>> theirs\n" + PREFIX, "merge conflict"),
                Arguments.of("/* two words */\n" + PREFIX, "comment"),
                Arguments.of("// two words\n" + PREFIX, "comment"),
                Arguments.of("(spa\u200Bre 1)\n" + PREFIX, "200B"),
                Arguments.of(EPILOG + "p :- q, r", "'&'"),
                Arguments.of(EPILOG.replace("legal(go)", "legal(r,go)"), "takes 1 argument"),
                Arguments.of(EPILOG + "p :- q(_M)", "_M"),
                Arguments.of(EPILOG + "p(X) :- last(X)", "'last' is a built-in"),
                Arguments.of(EPILOG + "go :: seen(X)", "X has no value"),
                Arguments.of(EPILOG + "p :- same(X,f(X))", "contain itself"),
                Arguments.of(EPILOG + "p(X,X) p(X,Z) :- e & p(Z,X) legal(m) :- p(A,B)", "calls itself"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void oneErrorNamesTheCause(String text, String cause) {
        assertThat(Loaded.from(text).problems())
                .filteredOn(Diagnostic::isError)
                .singleElement()
                .satisfies(error -> assertThat(error.message()).contains(cause));
    }

    static Stream<Arguments> surprises() {
        return Stream.of(
                Arguments.of(EPILOG + "won.", "period"),
                Arguments.of(EPILOG + "og :: over", "no legal action"),
                Arguments.of(
                        "role(r). cell(1-2). legal(r,go) :- \\+ cell(2-3). terminal. goal(r,0). next(a).",
                        "Prolog would keep it"),
                Arguments.of(EPILOG + "p(a) p(\"a\")", "quotes"),
                Arguments.of(EPILOG + "init(round(1))", "'round' is a built-in"),
                Arguments.of(EPILOG + "over(1)", "never reads it from the state"),
                Arguments.of(EPILOG + "p(a) legal(m(X)) :- ~q(X) & p(X)", "left to right"),
                Arguments.of(EPILOG + "p(a) legal(m) :- p(X) & leq(X,1)", "'leq' works on numbers"),
                Arguments.of(EPILOG + "go :: ~seen(X)", "deletes nothing"),
                Arguments.of(PREFIX + "(<= (input ?r ?m) (legal ?r ?m))", "'input' depends on"),
                Arguments.of("""
% Only the role named by control moves; nobody has an idle move.
role(ann). role(bob).
init(control(ann)).
legal(ann,offer). legal(bob,accept). legal(bob,refuse).
next(control(bob)) :- does(ann,offer).
next(sold) :- does(bob,accept), true(control(bob)).
next(over) :- does(bob,accept).
next(over) :- does(bob,refuse).
terminal :- true(over).
goal(R,100) :- role(R), true(sold).
goal(R,0) :- role(R), not true(sold).
""", "only a role with 'control' moves"));
    }

    @ParameterizedTest
    @MethodSource("surprises")
    void aWarningNamesWhatIsReadOtherwise(String text, String cause) {
        Loaded loaded = Loaded.from(text);
        assertThat(loaded.game()).isPresent();
        assertThat(loaded.problems()).anyMatch(warning -> warning.message().contains(cause));
    }

    static Stream<String> ordinary() {
        return Stream.of("""
/* Walker :: a tiny game */
role(p).
init(s).
legal(p,go) :- true(s).
next(t) :- does(p,go).
terminal :- true(t).
goal(p,100).
""", """
; A lamp that is switched on once.
role(ann)
init(dark)
legal(ann,press) :- true(dark)
next(lit) :- does(ann,press)
terminal :- true(lit)
goal(ann,100) :- true(lit)
""", """
role(ann).
peg(1). peg(2).
legal(ann,hang(P)) :- peg(P), not true(on(P,_Who)).
next(on(P,ann)) :- does(ann,hang(P)).
next(on(P,W)) :- true(on(P,W)).
terminal :- true(on(1,ann)), true(on(2,ann)).
goal(ann,100).
""", """
role(ann).
door(left). door(right).
distinct(X,Y) :- X \\== Y.
legal(ann,swap(A,B)) :- door(A), door(B), distinct(A,B).
next(over) :- does(ann,swap(_,_)).
terminal :- true(over).
goal(ann,100).
""", """
role(r).
init(left(1)).
legal(r,go).
next(right(Y)) :- (true(left(X)) ; true(right(X))), Y = X+1.
terminal :- true(right(3)).
goal(r,100).
""", """
role(ann).
spot((1,1)).
trip((1,1,north)).
legal(ann,go(S,T)) :- spot(S), trip(T).
next(over) :- does(ann,go(_,_)).
terminal :- true(over).
goal(ann,100).
""");
    }

    @ParameterizedTest
    @MethodSource("ordinary")
    void theInfixFormsOfRealPlayersAreRead(String text) {
        assertThat(Loaded.from(text).problems()).isEmpty();
    }

    @Test
    void theRulesOfACoursePageKeepTheirLines() {
        Loaded page = Loaded.from(
                "<html><body>\n<p>role(x)</p>\n<textarea id='library'>\n" + EPILOG + "</textarea></body></html>");
        assertThat(page.game().orElseThrow().roles()).containsExactly(Struct.of("r"));
        assertThat(page.sheet().forms().get(0).span().line()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "win :- a ; b\n; the end",
                "/* one; move only */ win :- a ; b",
                "win :- a\n  ; b",
                "; moves\nwin :- a ; b\n; terminal"
            })
    void aSemicolonIsOrWhereverItCanBe(String rule) {
        assertThat(Loaded.from("role(r)\n" + rule, Optional.of(Dialect.INFIX))
                        .sheet()
                        .rules())
                .map(read -> read.asTerm().toString())
                .containsExactly("(<= (role r))", "(<= win (or a b))");
    }
}
