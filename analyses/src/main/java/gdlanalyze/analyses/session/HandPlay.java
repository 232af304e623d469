package gdlanalyze.analyses.session;

import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.TranslationCheck;
import gdlanalyze.analyses.model.machine.WrittenMoves;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A play that someone makes move by move, on the rules of a valid game. Any method may throw {@link LimitReached}. */
public final class HandPlay {
    private static final int MAX_EXPECTED = 4;

    private final Settings settings;
    private final RuleMachine machine;
    private final List<Layout.Board> boards;
    private final List<List<Struct>> moves = new ArrayList<>();
    private final List<Set<Struct>> states = new ArrayList<>();

    public HandPlay(Analysis analysis) {
        AnalysisSession session = analysis.session(Set.of());
        this.settings = analysis.settings();
        this.boards = session.boards();
        this.machine = session.machine();
        states.add(machine().initialState());
    }

    public Game game() {
        return machine.game();
    }

    public List<Layout.Board> boards() {
        return boards;
    }

    public Play play() {
        return Play.of(moves);
    }

    /** The state after so many of the moves. */
    public Position position(int step) {
        return machine().inspect(states.get(step));
    }

    public Position position() {
        return position(moves.size());
    }

    /** What each role was told in the last move. */
    public List<List<Struct>> percepts() {
        int last = moves.size() - 1;
        return IntStream.range(0, machine.roles())
                .mapToObj(role ->
                        last < 0 ? List.<Struct>of() : machine().percepts(states.get(last), moves.get(last), role))
                .toList();
    }

    /**
     * Makes a joint move.
     *
     * @throws IllegalPlay if it is not legal
     */
    public void make(List<Struct> joint) {
        Set<Struct> state = states.get(moves.size());
        IllegalPlay.faultOf(
                        game().roles(),
                        joint,
                        machine().in(state)::holds,
                        game().sheet().spelling())
                .ifPresent(fault -> {
                    throw IllegalPlay.ofMove(moves.size() + 1, fault);
                });
        TranslationCheck.requireWithinTables(machine, state, joint);
        states.add(machine.next(state, joint));
        moves.add(joint);
    }

    /** Takes back the last move, of which there must be one. */
    public void undo() {
        moves.remove(moves.size() - 1);
        states.remove(states.size() - 1);
    }

    /** The text of an {@code expect} claim for this play. With no conditions given, it has the scores, or else what the last move added. */
    public String expectation(String name, String conditions) {
        Spelling spelling = game().sheet().spelling();
        Struct play = new Struct(
                "play",
                IntStream.range(0, moves.size())
                        .<Term>mapToObj(step -> WrittenMoves.write(position(step), moves.get(step), spelling))
                        .toList());
        Struct head = Struct.of(Claim.Kind.EXPECT.id(), Struct.of(name), play);
        return spelling.ofRule(head, conditions.isBlank() ? shown() : List.of(Struct.of(conditions)));
    }

    private List<Struct> shown() {
        Position now = position();
        if (!now.terminal()) {
            return now.fluents().stream()
                    .filter(fluent ->
                            moves.isEmpty() || !states.get(moves.size() - 1).contains(fluent))
                    .limit(MAX_EXPECTED)
                    .map(fluent -> Keywords.atom(Keywords.TRUE, fluent))
                    .toList();
        }
        Stream<Struct> scores = IntStream.range(0, machine.roles())
                .boxed()
                .flatMap(role -> now.goals().get(role).stream()
                        .map(score ->
                                Keywords.atom(Keywords.GOAL, game().roles().get(role), score)));
        return Stream.concat(Stream.of(Keywords.atom(Keywords.TERMINAL)), scores)
                .toList();
    }

    /** Each step has a budget, and a time limit, of its own. */
    private RuleMachine machine() {
        machine.charge(Stage.EVALUATION.of(settings.budget(), settings.effort()));
        return machine;
    }
}
