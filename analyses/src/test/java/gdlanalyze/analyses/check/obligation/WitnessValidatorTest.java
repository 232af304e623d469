package gdlanalyze.analyses.check.obligation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.gdl.epilog.Stuck;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WitnessValidatorTest {
    /** The first move picks a state, and each state has one thing wrong with it, or nothing. */
    private static final String GAME = """
            (role r) (role random) (init (at start)) (legal random roll) (input random roll)
            (place start) (place stuck) (place none) (place two) (place odd) (place won) (place lost) (place vague) (place torn) (place sly)
            (place over) (place sunk)
            (<= (base (at ?p)) (place ?p)) (<= (input r (go ?p)) (place ?p)) (input r (go away))
            (<= (legal r (go ?p)) (place ?p) (not (true (at stuck))) (not (true (at won))))
            (<= (legal r (go away)) (true (at start)))
            (<= (legal r cheat) (or (true (at sly)) (true (at over))))
            (<= (next (at ?p)) (does r (go ?p)))
            (end none) (end two) (end odd) (end won) (end lost) (end over) (end sunk)
            (<= terminal (true (at ?p)) (end ?p))
            (worth start 50) (worth stuck 100) (worth two 0) (worth two 100) (worth odd 101) (worth won 100) (worth lost 0)
            (worth torn 0) (worth torn 101) (worth sly 50) (worth over 50) (worth away 50) (worth sunk low)
            (<= (goal r ?v) (true (at ?p)) (worth ?p ?v))
            """;

    private final RuleMachine machine = Games.rules(GAME);
    private final WitnessValidator validator = new WitnessValidator(machine);

    @ParameterizedTest
    @CsvSource({
        "'', ''",
        "start, ''",
        "stuck, deadlock",
        "none, goal-missing;no-single-goal",
        "two, goal-ambiguous;no-single-goal;win r",
        "odd, goal-range",
        "sunk, goal-range",
        "won, win r",
        "lost, goal-falls",
        "vague, no-single-goal",
        "torn, no-single-goal",
        "sly, undeclared-move",
        "over, ''",
        "away, undeclared-fluent",
        "vague lost, ''",
        "torn lost, ''",
        "lost won, ''",
        "stuck won, ''",
        "sly away, ''"
    })
    void aPlayShowsJustTheseTargets(String places, String shown) {
        assertThat(Target.all(machine.game()).stream()
                        .filter(target -> validator
                                .confirm(target, play(places, OptionalInt.empty()))
                                .isPresent())
                        .map(target -> target.id(machine.game())))
                .containsExactlyInAnyOrder(shown.isEmpty() ? new String[0] : shown.split(";", -1));
    }

    @ParameterizedTest
    @CsvSource({
        "start, 0, true",
        "start, 1, false",
        "sly, 0, false",
        "sly vague sly, 1, true",
        "sly vague sly, 2, false",
        "sly, 7, false"
    })
    void aLoopReturnsToTheEarlierStateThatItNames(String places, int start, boolean loops) {
        assertThat(validator
                        .confirm(Target.LOOP, play(places, OptionalInt.of(start)))
                        .isPresent())
                .isEqualTo(loops);
    }

    @Test
    void aQuestionNeedsOnlyALegalPlay() {
        assertThat(validator.confirm(Target.probe(0), play("sly", OptionalInt.empty())))
                .isPresent();
        assertThat(validator.confirm(Target.probe(0), play("nowhere", OptionalInt.empty())))
                .isEmpty();
        assertThat(validator.confirm(Target.probe(0), Play.of(List.of(List.of(Struct.of("go", Struct.of("sly")))))))
                .isEmpty();
    }

    @Test
    void theEvidenceNamesWhatIsWrong() {
        assertThat(terms(Target.GOAL_AMBIGUOUS, "two")).isEqualTo("[0, 100]");
        assertThat(terms(Target.UNDECLARED_MOVE, "sly")).isEqualTo("[cheat]");
        assertThat(terms(Target.UNDECLARED_FLUENT, "away")).isEqualTo("[(at away)]");
    }

    @Test
    void aWinIsOfOneRole() {
        WitnessValidator duel = new WitnessValidator(
                Games.rules("(role a) (role b) (init s) (legal a m) (legal b m) (goal a 0) (goal b 100) terminal"));
        assertThat(duel.confirm(Target.win(0), Play.of(List.of()))).isEmpty();
        assertThat(duel.confirm(Target.win(1), Play.of(List.of()))).isPresent();
    }

    @Test
    void whatIsNotDeclaredOrDependsOnTheStateListsEverything() {
        Declarations loose = new Declarations(
                Games.rules("(role a) (init s) (legal a m) (goal a 0) terminal (<= (base t) (true s))"));
        assertThat(loose.listsFluent(Struct.of("s"))).isTrue();
        assertThat(loose.listsMove(0, Struct.of("m"))).isTrue();
    }

    @Test
    void inEpilogTheInterpreterMustAgree() {
        String game = "role(r)\ninit(s)\ninit(control(r))\nlegal(m)\nm :: ~s\nterminal :- ~s\n";
        Play play = Play.of(List.of(List.of(Struct.of("m"))));
        assertThat(new WitnessValidator(Games.rules(game + "goal(r,100) goal(r,0)")).confirm(Target.win(0), play))
                .isPresent();
        assertThatThrownBy(() ->
                        new WitnessValidator(Games.rules(game + "goal(r,0) goal(r,100)")).confirm(Target.win(0), play))
                .isInstanceOf(Stuck.class);
    }

    private String terms(Target target, String place) {
        return validator
                .confirm(target, play(place, OptionalInt.empty()))
                .orElseThrow()
                .evidence()
                .terms()
                .toString();
    }

    private static Play play(String places, OptionalInt loopStart) {
        return new Play(
                Stream.of(places.split(" ", -1))
                        .filter(place -> !place.isEmpty())
                        .map(place -> List.of(Struct.of("go", Struct.of(place)), Struct.of("roll")))
                        .toList(),
                loopStart);
    }
}
