package gdlanalyze.analyses.check.claim;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.WrittenMoves;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Decides on the rule-based machine whether a play bears on a claim. Every witness of a claim passes through here. */
public record ClaimReplay(RuleMachine machine) {
    /**
     * The verdict that a play gives: {@code never} and {@code sometimes} need the body at its end, and {@code inevitable} needs an ending
     * that never met it.
     */
    Verdict confirm(Claim claim, Play play, Method method) {
        Attempt<Optional<List<Set<Struct>>>> shown = Attempt.of(() -> {
            try {
                return Optional.of(machine.statesOf(play)).filter(states -> shows(claim, play, states));
            } catch (IllegalPlay illegal) {
                return Optional.empty();
            }
        });
        return shown.result()
                .flatMap(states -> states)
                .<Verdict>map(states -> decided(claim.kind() == Claim.Kind.SOMETIMES, method, play, states))
                .orElseGet(() -> new Verdict.Unknown(shown.failure()
                        .map(limit -> limit.after("replaying it stopped because"))
                        .orElse(new Stop(
                                Stop.Kind.FAULT, "the rules did not confirm it, which is a bug in gdl-analyze"))
                        .after("a play of " + play.lengthInWords() + " seems to decide this, but")));
    }

    private boolean shows(Claim claim, Play play, List<Set<Struct>> states) {
        boolean ofMove = claim.isAboutAMove(machine.game());
        int last = play.length() - (ofMove ? 1 : 0);
        IntPredicate holds = step -> machine.confirm(
                claim.atom(), states.get(step), ofMove ? play.moves().get(step) : List.of());
        return claim.kind() == Claim.Kind.INEVITABLE
                ? machine.isTerminal(states.get(play.length()))
                        && IntStream.rangeClosed(0, last).noneMatch(holds)
                : last >= 0 && holds.test(last);
    }

    /** Makes the moves of an {@code expect}, as far as they are legal. */
    public ClaimVerdict expect(Claim claim) {
        List<List<Struct>> moves = new ArrayList<>();
        Set<Struct> state = machine.initialState();
        Optional<String> fault = Optional.empty();
        try {
            for (Struct move : claim.moves()) {
                List<Struct> joint = WrittenMoves.read(machine, state, move);
                moves.add(joint);
                state = machine.next(state, joint);
            }
        } catch (IllegalPlay illegal) {
            fault = Optional.of(String.valueOf(illegal.getMessage()));
        }
        Play play = Play.of(moves);
        List<Set<Struct>> states = machine.statesOf(play);
        boolean holds = machine.confirm(claim.atom(), state, List.of()) && fault.isEmpty();
        return new ClaimVerdict(claim, decided(holds, Method.REPLAY, play, states), fault);
    }

    private static Verdict decided(boolean holds, Method method, Play play, List<Set<Struct>> states) {
        return new Verdict.Decided(
                holds, method, Optional.of(WitnessValidator.Witness.of(play, states.get(play.length()))));
    }
}
