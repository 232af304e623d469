package gdlanalyze.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.samples.Samples;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreparedGameTest {
    private static final GdlGame TIC_TAC_TOE = GdlGame.parse(Samples.read("tictactoe.kif"));

    private static Deadline cancelled() {
        Deadline deadline = Deadline.after(Duration.ofHours(1));
        deadline.cancel();
        return deadline;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itPlaysAsTheMachineOnTextDoesWithACircuitOrWithout(boolean inTime) {
        PreparedGame game = TIC_TAC_TOE.prepare(inTime ? Deadline.none() : cancelled());
        assertThat(game.hasCircuit()).isEqualTo(inTime);
        CompactMachine machine = game.newMachine(1);
        GameMachine reference = TIC_TAC_TOE.stateMachine();
        Random random = new Random(1);
        CompactState state = machine.initialState();
        while (!machine.isTerminal(state)) {
            assertThat(game.state(state.fluents())).isEqualTo(state).hasSameHashCodeAs(state);
            int[] joint = new int[2];
            for (int role = 0; role < 2; role++) {
                int[] legal = machine.legalMoves(state, role);
                assertThat(Arrays.stream(legal).mapToObj(game::move))
                        .containsExactlyElementsOf(reference.legalMoves(
                                state.fluents(), game.roles().get(role)));
                joint[role] = legal[random.nextInt(legal.length)];
            }
            Set<String> expected = reference.next(
                    state.fluents(), Arrays.stream(joint).mapToObj(game::move).toList());
            state = machine.next(state, joint);
            assertThat(state.fluents()).isEqualTo(expected);
        }
        assertThat(reference.goals(state.fluents(), "cross"))
                .containsExactly(String.valueOf(machine.score(state, 0).orElseThrow()));
    }

    @Test
    void playoutsOnSeveralThreadsGiveTheKnownOdds() {
        PreparedGame game = TIC_TAC_TOE.prepare(Deadline.none());
        List<CompactState> starts =
                Collections.nCopies(20_000, game.newMachine(0).initialState());
        double won = IntStream.range(0, 4)
                .parallel()
                .mapToObj(seed -> game.newMachine(seed).playOut(starts))
                .flatMapToInt(played -> IntStream.range(0, played.count())
                        .map(play -> played.score(play, 0).orElseThrow() / 100))
                .average()
                .orElseThrow();
        // At random, the first player wins 737 of 1,260.
        assertThat(won).isBetween(0.575, 0.595);
    }

    @Test
    void wrongMovesAndForeignStatesAreRefused() {
        PreparedGame game = TIC_TAC_TOE.prepare(Deadline.none());
        CompactMachine machine = game.newMachine(1);
        CompactState start = machine.initialState();
        int wait = game.findMove(1, "WAIT").orElseThrow();
        assertThatThrownBy(() -> machine.next(start, wait, wait)).hasMessageContaining("not legal for cross");
        assertThatThrownBy(() -> machine.next(start, wait)).hasMessageContaining("expected 2 moves");
        assertThatThrownBy(() -> TIC_TAC_TOE.prepare(cancelled()).newMachine(1).isTerminal(start))
                .hasMessageContaining("another prepared game");
        assertThatThrownBy(() -> game.state(List.of("(square 9 9 cross)"))).hasMessageContaining("no reachable state");
    }

    @Test
    void whatWasInferredIsInTheMachinesNumbers() {
        PreparedGame game = TIC_TAC_TOE.prepare(Deadline.none());
        CompactMachine machine = game.newMachine(1);
        CompactState start = machine.initialState();
        int corner = game.findMove(0, "(take 1 2)").orElseThrow();
        int wait = game.findMove(1, "wait").orElseThrow();
        CompactState after = machine.next(start, corner, wait);
        assertThat(game.symmetries())
                .isNotEmpty()
                .allSatisfy(symmetry -> assertThat(symmetry.ofState(after))
                        .isEqualTo(machine.next(start, symmetry.ofMove(corner), symmetry.ofMove(wait))));
        assertThat(game.latches().stream()
                        .filter(latch -> latch.value() && after.has(latch.fluent()))
                        .map(latch -> game.fluent(latch.fluent())))
                .containsExactly("(square 1 2 cross)");
        ToIntFunction<CompactState> distance = game.goalDistance(0).orElseThrow();
        assertThat(distance.applyAsInt(after)).isLessThan(distance.applyAsInt(start));
    }

    @Test
    void aDeadlockIsFoundInTimeAndNothingIsClaimedAfterTheDeadline() {
        GdlGame broken = GdlGame.parse(Samples.read("deadlock.kif"));
        Judgement found = broken.prepare(Deadline.after(Duration.ofMinutes(5))).judgement();
        assertThat(found.verdicts().get(0).status()).isEqualTo(Judgement.Status.VIOLATED);
        assertThat(found.findings())
                .anyMatch(finding ->
                        finding.rule().equals("deadlock") && finding.witness().isPresent());
        PreparedGame late = broken.prepare(cancelled());
        assertThat(late.judgement().undecided()).contains("playability", "termination", "goals");
        assertThat(late.latches()).isEmpty();
        assertThat(late.goalDistance(0)).isEmpty();
    }
}
