import gdlanalyze.api.CompactMachine;
import gdlanalyze.api.CompactState;
import gdlanalyze.api.Deadline;
import gdlanalyze.api.GdlGame;
import gdlanalyze.api.Playouts;
import gdlanalyze.api.PreparedGame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ggp.base.util.gdl.factory.GdlFactory;
import org.ggp.base.util.gdl.grammar.Gdl;
import org.ggp.base.util.gdl.grammar.GdlPool;
import org.ggp.base.util.gdl.grammar.GdlSentence;
import org.ggp.base.util.gdl.grammar.GdlTerm;
import org.ggp.base.util.statemachine.MachineState;
import org.ggp.base.util.statemachine.Move;
import org.ggp.base.util.statemachine.Role;
import org.ggp.base.util.statemachine.StateMachine;
import org.ggp.base.util.statemachine.exceptions.GoalDefinitionException;
import org.ggp.base.util.statemachine.exceptions.MoveDefinitionException;
import org.ggp.base.util.statemachine.exceptions.TransitionDefinitionException;
import org.ggp.base.util.symbol.factory.exceptions.SymbolFormatException;

/**
 * A state machine for ggp-base that runs on the circuit of gdl-analyze. Return it from a gamer's {@code getInitialStateMachine}, with both
 * libraries on the class path. Any thread may use it. It knows goals only in terminal states, and legal moves only in the others.
 */
public final class CircuitStateMachine extends StateMachine {
    private static final Pattern SYMBOL = Pattern.compile("[^\\s()]+");

    private final Deadline deadline;
    // ggp-base compares symbols with their case, and the library gives them in lower case.
    private final Map<String, String> spellings = new HashMap<>();
    private final Map<String, GdlTerm> terms = new ConcurrentHashMap<>();
    private final Map<Integer, Move> moves = new ConcurrentHashMap<>();
    private final ThreadLocal<CompactMachine> machines = ThreadLocal.withInitial(() -> prepared().newMachine(System.nanoTime()));
    private PreparedGame game;
    private List<Role> roles;

    /** A state that makes its sentences only if they are asked for. */
    private final class State extends MachineState {
        final CompactState compact;

        State(CompactState compact) {
            this.compact = compact;
        }

        @Override
        public Set<GdlSentence> getContents() {
            return compact.fluents().stream()
                    .map(fluent -> GdlPool.getRelation(GdlPool.TRUE, new GdlTerm[] {term(fluent)}))
                    .collect(Collectors.toSet());
        }

        @Override
        public MachineState clone() {
            return this;
        }
    }

    /** Past the deadline, it gives up on the circuit and plays on the rules. */
    public CircuitStateMachine(Deadline deadline) {
        this.deadline = deadline;
    }

    @Override
    public void initialize(List<Gdl> description) {
        String rules = description.stream().map(Gdl::toString).collect(Collectors.joining("\n"));
        SYMBOL.matcher(rules).results().forEach(symbol -> spellings.putIfAbsent(symbol.group().toLowerCase(Locale.ROOT), symbol.group()));
        game = GdlGame.parse(rules).prepare(deadline);
        roles = Role.computeRoles(description);
    }

    /** For its latches, symmetries and goal distance. */
    public PreparedGame prepared() {
        return game;
    }

    /** The mean score of each role in many random plays. This is where the circuit is fastest. */
    public double[] meanScores(MachineState state, int plays) {
        Playouts played = machines.get().playOut(Collections.nCopies(plays, compact(state)));
        return IntStream.range(0, roles.size())
                .mapToDouble(role -> IntStream.range(0, plays).map(play -> played.score(play, role).orElse(0)).average().orElse(0))
                .toArray();
    }

    @Override
    public List<Role> getRoles() {
        return roles;
    }

    @Override
    public MachineState getInitialState() {
        return new State(machines.get().initialState());
    }

    @Override
    public boolean isTerminal(MachineState state) {
        return machines.get().isTerminal(compact(state));
    }

    @Override
    public int getGoal(MachineState state, Role role) throws GoalDefinitionException {
        return machines.get().score(compact(state), roles.indexOf(role)).orElseThrow(() -> new GoalDefinitionException(state, role));
    }

    @Override
    public List<Move> getLegalMoves(MachineState state, Role role) throws MoveDefinitionException {
        int[] legal = machines.get().legalMoves(compact(state), roles.indexOf(role));
        if (legal.length == 0) {
            throw new MoveDefinitionException(state, role);
        }
        return Arrays.stream(legal)
                .mapToObj(number -> moves.computeIfAbsent(number, unused -> new Move(term(game.move(number)))))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    @Override
    public MachineState getNextState(MachineState state, List<Move> joint) throws TransitionDefinitionException {
        int[] numbers = new int[joint.size()];
        for (int role = 0; role < numbers.length; role++) {
            int option = legalOrNone(state, role).indexOf(joint.get(role));
            if (option < 0) {
                throw new TransitionDefinitionException(state, joint);
            }
            numbers[role] = machines.get().legalMoves(compact(state), role)[option];
        }
        return new State(machines.get().next(compact(state), numbers));
    }

    private List<Move> legalOrNone(MachineState state, int role) {
        try {
            return getLegalMoves(state, roles.get(role));
        } catch (MoveDefinitionException none) {
            return List.of();
        }
    }

    private CompactState compact(MachineState state) {
        return state instanceof State own
                ? own.compact
                : game.state(state.getContents().stream().map(sentence -> sentence.get(0).toString()).toList());
    }

    private GdlTerm term(String text) {
        return terms.computeIfAbsent(text, unused -> {
            try {
                return GdlFactory.createTerm(
                        SYMBOL.matcher(text).replaceAll(symbol -> Matcher.quoteReplacement(spellings.get(symbol.group()))));
            } catch (SymbolFormatException impossible) {
                throw new IllegalStateException(impossible);
            }
        });
    }
}
