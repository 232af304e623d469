package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.analyses.model.circuit.CircuitMachine;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.StateMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** States of seeded plays: some to tune the rules on, and others to judge the result. In each list the second is an ending, if one was met. */
record Scenes(List<Scene> tuning, List<Scene> fresh) {
    private static final int MOVES = 30;
    private static final int PLAYS = 6;
    private static final int MAX_LENGTH = 200;

    /** As many as the budget allows. */
    static Scenes of(StateMachine player, List<Struct> roles, long seed, Budget budget) {
        List<Scene> moves = new ArrayList<>();
        List<Scene> endings = new ArrayList<>();
        Random random = new Random(seed);
        long perMove = 5000 + (player instanceof CircuitMachine ground ? ground.workPerMove() : 0);
        Attempt.run(() -> {
            for (int play = 0; play < PLAYS; play++) {
                Playout.run(player, random, MAX_LENGTH, step -> {
                    budget.spend(perMove + 2000L * step.state().size());
                    if (step.stops() || !step.joint().isEmpty()) {
                        (step.stops() ? endings : moves).add(new Scene(step.state(), step.joint(), roles));
                    }
                    return true;
                });
            }
        });
        Collections.shuffle(moves, random);
        double endingsPerMove = endings.size() / Math.max(1.0, moves.size());
        int used = Math.min(MOVES, moves.size());
        int half = (endings.size() + 1) / 2;
        return new Scenes(
                mixed(moves.subList(0, used * 2 / 3), endings.subList(0, half), endingsPerMove),
                mixed(moves.subList(used * 2 / 3, used), endings.subList(half, endings.size()), endingsPerMove));
    }

    private static List<Scene> mixed(List<Scene> moves, List<Scene> endings, double endingsPerMove) {
        List<Scene> all = new ArrayList<>(moves);
        for (int i = 0; i < endings.size(); i++) {
            endings.get(i).weight = endingsPerMove * Math.max(1, moves.size()) / endings.size();
            all.add(Math.min(all.size(), 1 + 5 * i), endings.get(i));
        }
        return all;
    }
}
