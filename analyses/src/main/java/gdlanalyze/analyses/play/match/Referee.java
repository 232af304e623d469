package gdlanalyze.analyses.play.match;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs matches on the rules themselves, so that it shares no circuit with the players that it judges. It plays the role of chance. */
public final class Referee implements AutoCloseable {
    public static final int MAX_LENGTH = 2000;

    private final RuleMachine machine;
    private final Game game;
    private final Clocks clocks;
    private final SplittableRandom random;
    private final List<Workers> lines;
    private final Consumer<String> progress;

    /** A player in a role, with the number and the name of its entrant. */
    public record Seat(int entrant, String name, Player player) {}

    /** {@code progress} hears of each move. */
    public Referee(Game game, Clocks clocks, long seed, Consumer<String> progress) {
        this.game = game;
        this.machine = new RuleMachine(game, Budget.unlimited());
        this.clocks = clocks;
        this.random = new SplittableRandom(seed);
        this.progress = progress;
        // One thread for each role: all think at once, and one that is late still hears its messages in order.
        this.lines =
                Stream.generate(() -> new Workers(1)).limit(game.roles().size()).toList();
    }

    /**
     * Plays one match. There is a seat for each role but chance.
     *
     * @throws Refusal if a player does not start
     */
    public Match run(Map<Integer, Seat> seats) {
        int roles = game.roles().size();
        int[] illegal = new int[roles];
        int[] late = new int[roles];
        List<List<Struct>> moves = new ArrayList<>();
        Set<Struct> state = machine.initialState();
        Position position = machine.inspect(state);
        try {
            start(seats);
            while (position.jointCount() > 0 && moves.size() < MAX_LENGTH) {
                progress.accept("move " + (moves.size() + 1));
                moves.add(ask(seats, position, last(moves), illegal, late));
                state = machine.next(state, moves.get(moves.size() - 1));
                position = machine.inspect(state);
            }
        } finally {
            Optional<List<Struct>> last = position.terminal() ? last(moves) : Optional.empty();
            toAll(seats, (role, player) -> {
                        player.stop(last);
                        return true;
                    })
                    .values()
                    .forEach(Workers::await);
        }
        List<OptionalInt> goals = position.goals().stream().map(Scores::clear).toList();
        Match.Ending ending = !position.terminal()
                ? position.jointCount() > 0 ? Match.Ending.TOO_LONG : Match.Ending.DEADLOCK
                : seats.keySet().stream().allMatch(role -> goals.get(role).isPresent())
                        ? Match.Ending.FINISHED
                        : Match.Ending.UNCLEAR_GOALS;
        return new Match(
                IntStream.range(0, roles)
                        .mapToObj(role -> seats.containsKey(role)
                                ? OptionalInt.of(seats.get(role).entrant())
                                : OptionalInt.empty())
                        .toList(),
                Play.of(moves),
                ending,
                IntStream.range(0, roles)
                        .mapToObj(role -> ending == Match.Ending.FINISHED && seats.containsKey(role)
                                ? goals.get(role)
                                : OptionalInt.empty())
                        .toList(),
                Arrays.stream(illegal).boxed().toList(),
                Arrays.stream(late).boxed().toList());
    }

    private void start(Map<Integer, Seat> seats) {
        toAll(seats, (role, player) -> player.start(role)).forEach((role, started) -> {
            if (!Workers.await(started)) {
                throw new Refusal(requireNonNull(seats.get(role)).name() + " did not start the match");
            }
        });
    }

    private List<Struct> ask(
            Map<Integer, Seat> seats, Position position, Optional<List<Struct>> last, int[] illegal, int[] late) {
        Budget clock = clocks.playClock().map(Budget::ofTime).orElseGet(Budget::unlimited);
        // Each answer is timed on its own thread, so that waiting for one role does not make another late, or let it
        // be.
        Map<Integer, Future<Optional<Struct>>> answers =
                toAll(seats, (role, player) -> player.play(last).filter(move -> !clock.isExhausted()));
        List<Struct> joint = new ArrayList<>();
        for (List<Struct> legal : position.legal()) {
            int role = joint.size();
            Struct move = legal.get(random.nextInt(legal.size()));
            if (answers.containsKey(role)) {
                Optional<Struct> answer =
                        Workers.await(answers.get(role), clock.timeLeft()).flatMap(given -> given);
                late[role] += answer.isEmpty() ? 1 : 0;
                illegal[role] += answer.filter(given -> !legal.contains(given)).isPresent() ? 1 : 0;
                move = answer.filter(legal::contains).orElse(move);
            }
            joint.add(move);
        }
        return joint;
    }

    private <T> Map<Integer, Future<T>> toAll(Map<Integer, Seat> seats, BiFunction<Integer, Player, T> message) {
        Map<Integer, Future<T>> sent = new TreeMap<>();
        seats.forEach((role, seat) -> sent.put(role, lines.get(role).submit(() -> message.apply(role, seat.player()))));
        return sent;
    }

    private static Optional<List<Struct>> last(List<List<Struct>> moves) {
        return moves.isEmpty() ? Optional.empty() : Optional.of(moves.get(moves.size() - 1));
    }

    @Override
    public void close() {
        lines.forEach(Workers::close);
    }
}
