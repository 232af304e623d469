import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.CircuitMachine;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.play.Deepening;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Plays the solver against random play, in each role in turn, and prints its wins. Arguments: GAME MATCHES MILLISECONDS. */
public final class Match {
    public static void main(String[] arguments) throws Exception {
        try (Workers workers = new Workers(1)) {
            AnalysisSession session = new Analysis("", Files.readString(Path.of(arguments[0])), Settings.defaults(), workers, stage -> {})
                    .session(Set.of(Section.STRUCTURE));
            Circuit circuit = session.circuit().orStop();
            Deepening solver = new Deepening(Signals.bare(circuit, session.game()), session.heuristics(), session.symmetries());
            CircuitMachine machine = new CircuitMachine(circuit);
            Duration time = Duration.ofMillis(Long.parseLong(arguments[2]));
            Random random = new Random(1);
            int wins = 0;
            for (int match = 0; match < Integer.parseInt(arguments[1]); match++) {
                int own = match % machine.roles();
                Set<Struct> state = machine.initialState();
                while (!machine.isTerminal(state)) {
                    List<Struct> joint = new ArrayList<>();
                    for (int role = 0; role < machine.roles(); role++) {
                        List<Struct> legal = machine.legalMoves(state, role);
                        joint.add(role == own
                                ? solver.bestMove(circuit.pack(state), role, Budget.ofTime(time))
                                : legal.get(random.nextInt(legal.size())));
                    }
                    state = machine.next(state, joint);
                }
                wins += machine.goals(state, own).equals(List.of(Struct.of("100"))) ? 1 : 0;
            }
            System.out.println(wins);
        }
    }
}
