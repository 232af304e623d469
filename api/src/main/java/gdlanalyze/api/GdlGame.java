package gdlanalyze.api;

import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.CircuitMachine;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.StateMachine;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.validate.Loaded;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A game written in GDL, in any dialect, for programs that embed gdl-analyze. This package is the whole public API.
 *
 * <p>Terms are strings in lower-case prefix form, such as {@code "(cell 1 1 b)"}. Each analysis runs once, when first asked
 * for, under the same work budget as the command line. An instance belongs to one thread.
 */
public final class GdlGame {
    private final String text;
    private final Game game;
    private final Lazy<Optional<Circuit>> circuit = new Lazy<>(this::compile);
    private final Lazy<TypeInfo> types = new Lazy<>(() -> Views.types(report(Section.TYPES)));
    private final Lazy<Optional<StructureInfo>> structure =
            new Lazy<>(() -> Views.structure(report(Section.STRUCTURE)));
    private final Lazy<Optional<SubgameInfo>> subgames =
            new Lazy<>(() -> Views.subgames(report(Section.DECOMPOSITION)));

    private GdlGame(String text) {
        this.text = text;
        Loaded loaded = analyse(Analysis::loaded);
        this.game = loaded.game()
                .orElseThrow(() -> new IllegalArgumentException(loaded.problems().stream()
                        .filter(Diagnostic::isError)
                        .map(error -> error.span().line() + ":" + error.span().column() + ": " + error.message())
                        .collect(Collectors.joining("\n"))));
    }

    /**
     * Reads a game.
     *
     * @param rules the text of its rules
     * @return the game
     * @throws IllegalArgumentException if it is not valid; the message has a line for each error
     */
    public static GdlGame parse(String rules) {
        return new GdlGame(rules);
    }

    /** {@return the roles, in the order of a joint move} */
    public List<String> roles() {
        return Views.strings(game.roles());
    }

    /** {@return what can occur in play} */
    public TypeInfo types() {
        return types.get();
    }

    /** {@return the boards, counters and so on; empty if the game is too large to ground} */
    public Optional<StructureInfo> structure() {
        return structure.get();
    }

    /** {@return the independent sub-games; empty if the game is too large to tell} */
    public Optional<SubgameInfo> subgames() {
        return subgames.get();
    }

    /** {@return a new state machine: on the ground game if there is one, and otherwise on the rules} */
    public GameMachine stateMachine() {
        return new TextMachine(
                game.roles(),
                circuit.get()
                        .<StateMachine>map(CircuitMachine::new)
                        .orElseGet(() -> new RuleMachine(game, Budget.unlimited())));
    }

    /**
     * Grounds the game for a player. Unlike the other methods, any thread may call this one.
     *
     * @param deadline when the grounding must stop, and every later analysis of the result too
     * @return the game with numbers for its moves, and with what was inferred about it
     */
    public PreparedGame prepare(Deadline deadline) {
        return new PreparedGame(text, game, deadline);
    }

    private Optional<Circuit> compile() {
        return analyse(analysis ->
                analysis.session(Set.of(Section.SIMULATION)).circuit().result());
    }

    private GameReport report(Section section) {
        return analyse(analysis -> analysis.report(Set.of(section)));
    }

    /** On a thread of our own, whose stack is deep enough for any game. */
    private <T> T analyse(Function<Analysis, T> job) {
        try (Workers workers = new Workers(Runtime.getRuntime().availableProcessors())) {
            return Workers.onDeepStack(
                    () -> job.apply(new Analysis("", text, Settings.defaults(), workers, stage -> {})));
        }
    }
}
