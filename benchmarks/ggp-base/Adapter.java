import gdlanalyze.api.Deadline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ggp.base.util.game.Game;
import org.ggp.base.util.gdl.grammar.Gdl;
import org.ggp.base.util.statemachine.StateMachine;
import org.ggp.base.util.statemachine.implementation.prover.ProverStateMachine;
import org.ggp.base.util.statemachine.verifier.StateMachineVerifier;

/** Has ggp-base compare the example adapter with its prover, and prints whether they agree and the states a second of each. Argument: GAME. */
public final class Adapter {
    private static final int MILLISECONDS = 2000;

    public static void main(String[] arguments) throws Exception {
        List<Gdl> rules = Game.createEphemeralGame(Game.preprocessRulesheet(Files.readString(Path.of(arguments[0])))).getRules();
        StateMachine prover = new ProverStateMachine();
        StateMachine ours = new CircuitStateMachine(Deadline.none());
        prover.initialize(rules);
        ours.initialize(rules);
        boolean agree = StateMachineVerifier.checkMachineConsistency(prover, ours, MILLISECONDS);
        System.out.println(agree + " " + rate(ours) + " " + rate(prover));
    }

    private static long rate(StateMachine machine) throws Exception {
        long start = System.currentTimeMillis();
        long states = 0;
        for (int[] depth = {0}; System.currentTimeMillis() - start < MILLISECONDS; states += depth[0]) {
            machine.performDepthCharge(machine.getInitialState(), depth);
        }
        return states * 1000 / (System.currentTimeMillis() - start);
    }
}
