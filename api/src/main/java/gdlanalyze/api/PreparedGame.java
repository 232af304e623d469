package gdlanalyze.api;

import gdlanalyze.analyses.infer.structure.Heuristic;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.read.KifReader;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * A game that is ready for search: its roles, fluents and moves have numbers, and its states are {@link CompactState compact}.
 *
 * <p>Every method may be called from any thread. Each analysis runs once, when first asked for, and they run one at a time, on one core.
 * All of them share the {@link Deadline} that the game was prepared under. Each takes a part of the time that is left and returns soon
 * after the deadline, so ask first for what you want most. What there was no time to prove is left out, or reported as unknown.
 *
 * <p>A game that cannot be grounded in time is played on its rules, which is far slower. It has no latches, symmetries or goal distance.
 * Its fluents and moves get their numbers as play meets them, and a deeply recursive one needs a thread with a large stack.
 */
public final class PreparedGame {
    private final Analysis analysis;
    private final Optional<AnalysisSession> session;
    private final PackedGame game;
    private final Lazy<List<LatchInfo>> latches = new Lazy<>(this::findLatches);
    private final Lazy<List<GameSymmetry>> symmetries = new Lazy<>(this::findSymmetries);
    private final Lazy<List<Heuristic>> heuristics =
            new Lazy<>(() -> proved(AnalysisSession::heuristics).orElse(List.of()));
    private final Lazy<Judgement> judgement = new Lazy<>(this::judge);

    PreparedGame(String rules, Game valid, Deadline deadline) {
        this.analysis = Workers.onDeepStack(() -> deadline.analysis(rules));
        // Past the deadline, even reading the rules again may be given up.
        this.session = analysis.loaded()
                .game()
                .flatMap(read -> Workers.onDeepStack(
                                () -> Attempt.of(() -> analysis.session(Set.of(Section.STRUCTURE))))
                        .result());
        this.game = session.flatMap(ready -> Workers.onDeepStack(ready::circuit).result())
                .map(circuit -> PackedGame.on(circuit, valid))
                .orElseGet(() -> PackedGame.onRules(valid));
    }

    /** {@return the roles, in the order of a joint move} */
    public List<String> roles() {
        return Views.strings(game.game().roles());
    }

    /** {@return whether the game was grounded, so that its machines run on a circuit} */
    public boolean hasCircuit() {
        return game.circuit().isPresent();
    }

    /**
     * Makes a state machine, for one thread.
     *
     * @param seed that of its random play
     * @return the machine
     */
    public CompactMachine newMachine(long seed) {
        return new CompactMachine(game, seed);
    }

    /**
     * Names a move.
     *
     * @param move its number
     * @return its term, such as {@code "(mark 1 1)"}
     */
    public String move(int move) {
        return game.numbering().move(move).term().toString();
    }

    /**
     * Finds the number of a move.
     *
     * @param role the position of the role that makes it
     * @param move its term, in any case and spacing
     * @return its number; empty if no machine has ever given it as legal, or can
     */
    public OptionalInt findMove(int role, String move) {
        return game.numbering().findMove(role, KifReader.readGroundTerm(move));
    }

    /**
     * Names a fluent.
     *
     * @param fluent its number. One that holds in every state may have none
     * @return its term
     */
    public String fluent(int fluent) {
        return game.numbering().fluent(fluent).toString();
    }

    /**
     * Packs a state that is given as text.
     *
     * @param fluents all fluents of a reachable state
     * @return the state
     * @throws IllegalArgumentException if one is no term, or is known never to hold
     */
    public CompactState state(Collection<String> fluents) {
        return new CompactState(
                game, game.pack(fluents.stream().map(KifReader::readGroundTerm).collect(Collectors.toSet())));
    }

    /** {@return the latches that were proved, with the bounds that they set on the scores} */
    public synchronized List<LatchInfo> latches() {
        return latches.get();
    }

    /** {@return the symmetries that were proved; their products are symmetries too} */
    public synchronized List<GameSymmetry> symmetries() {
        return symmetries.get();
    }

    /**
     * Estimates how far a state is from an ending with a role's best goal. It is a guide for search, and no bound.
     *
     * @param role the position of a role
     * @return the estimate, which any thread may use; empty for the role of chance, or if there was no time for it
     */
    public synchronized Optional<ToIntFunction<CompactState>> goalDistance(int role) {
        return heuristics.get().stream()
                .filter(heuristic -> heuristic.role() == role)
                .findFirst()
                .map(heuristic -> state -> heuristic.distance(
                        state.words(game), new int[heuristic.nodes().size()]));
    }

    /** {@return the verdicts and the findings. These may take most of the time that is left} */
    public synchronized Judgement judgement() {
        return judgement.get();
    }

    private Judgement judge() {
        return Views.judgement(
                Workers.onDeepStack(() -> analysis.report(Set.of(Section.PROPERTIES, Section.FINDINGS))));
    }

    private List<LatchInfo> findLatches() {
        return proved(ready -> ready.structure().dynamics().orStop())
                .map(found -> Views.latches(found, game.numbering()))
                .orElse(List.of());
    }

    private List<GameSymmetry> findSymmetries() {
        return proved(AnalysisSession::symmetries).stream()
                .flatMap(found -> found.generators().stream())
                .filter(symmetry -> symmetry.evidence().isProved())
                .map(symmetry -> new GameSymmetry(game, symmetry))
                .toList();
    }

    /** Nothing is proved of a game whose translation from another dialect is in doubt. */
    private <T> Optional<T> proved(Function<AnalysisSession, T> question) {
        return session.filter(ready -> hasCircuit())
                .flatMap(ready -> Workers.onDeepStack(() -> Attempt.of(() ->
                                ready.doubt().isEmpty() ? Optional.of(question.apply(ready)) : Optional.<T>empty()))
                        .result())
                .flatMap(answer -> answer);
    }
}
