package gdlanalyze.cli.protocol;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.play.match.Clocks;
import gdlanalyze.analyses.play.match.SearchPlayer;
import gdlanalyze.analyses.play.search.Aid;
import gdlanalyze.analyses.play.search.Knowledge;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.Preparation;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.read.KifReader;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers the messages of the protocol, one match at a time. Any thread may call it. */
public final class PlayerService implements AutoCloseable {
    // The share of a start clock for the analyses. The rest sets up the search.
    private static final double PREPARING = 0.9;
    // A manager that is silent for this long, beyond ten of its clocks, is taken to have gone.
    private static final Duration SILENCE = Duration.ofMinutes(1);

    /** How the player thinks. {@code margin} replaces the default of {@link Clocks.Timed}. */
    public record Options(Set<Aid> aids, int jobs, long seed, Optional<Duration> margin) {}

    private record Prepared(String rules, Duration clock, Knowledge known) {}

    private record Seat(SearchPlayer player, MoveSpelling spelling) {}

    /** A match from its START on. Its seat is taken once the game has been read. */
    private static final class Running {
        final Message.Start start;
        volatile long lastHeard = System.nanoTime();

        @Nullable
        Seat seat;

        Running(Message.Start start) {
            this.start = start;
        }

        boolean isAbandoned() {
            return System.nanoTime() - lastHeard
                    > start.startClock()
                            .plus(start.playClock())
                            .multipliedBy(10)
                            .plus(SILENCE)
                            .toNanos();
        }
    }

    private final Options options;
    private final Consumer<String> log;
    private final Workers workers;
    private final SplittableRandom seeds;
    private @Nullable Running running;
    private volatile @Nullable Prepared prepared;

    public PlayerService(Options options, Consumer<String> log) {
        this.options = options;
        this.log = log;
        this.workers = new Workers(options.jobs());
        this.seeds = new SplittableRandom(options.seed());
    }

    /**
     * The answer to a message.
     *
     * @throws IllegalArgumentException if it is malformed, or its game or its moves are not valid
     */
    String answer(String text) {
        long received = System.nanoTime();
        Message message = Message.parse(text);
        if (message instanceof Message.Start start) {
            return start(start, received);
        }
        if (message instanceof Message.Play play) {
            return play(play);
        }
        if (message instanceof Message.Stop stop) {
            return end(stop.id(), "done");
        }
        if (message instanceof Message.Abort abort) {
            return end(abort.id(), "aborted");
        }
        if (isBusy()) {
            return message instanceof Message.Info ? info("busy") : "busy";
        }
        if (message instanceof Message.Preview preview) {
            Clocks.Timed clocks = clocks(preview.clock(), preview.clock());
            prepare(read(preview.rules(), clocks, received), preview.rules(), preview.clock());
            return "ready";
        }
        return info("available");
    }

    private static String info(String status) {
        return "((name gdl-analyze) (status " + status + "))";
    }

    private synchronized boolean isBusy() {
        if (running != null && running.isAbandoned()) {
            end(running.start.id(), "given up, since its manager has been silent");
        }
        return running != null;
    }

    private String start(Message.Start start, long received) {
        Running match = new Running(start);
        synchronized (this) {
            if (isBusy()) {
                return "busy";
            }
            running = match;
        }
        boolean started = false;
        try {
            synchronized (match) {
                started = sitDown(match, received);
            }
            return started ? "ready" : "aborted";
        } finally {
            if (!started) {
                leave(match);
            }
        }
    }

    /** Gives false if the match was aborted meanwhile. */
    private boolean sitDown(Running match, long received) {
        Message.Start start = match.start;
        Clocks.Timed clocks = clocks(start.startClock(), start.playClock());
        Analysis analysis = read(start.rules(), clocks, received);
        Game game = analysis.loaded().game().orElseThrow();
        int role = game.roles().indexOf(KifReader.readGroundTerm(start.role()));
        if (role < 0) {
            throw new IllegalArgumentException(start.role() + " is not one of the roles "
                    + game.sheet().spelling().of(game.roles()));
        }
        Knowledge known = prepare(analysis, start.rules(), start.startClock());
        SearchPlayer player;
        synchronized (this) {
            if (running != match) {
                return false;
            }
            player = new SearchPlayer(known, options.aids(), clocks, options.jobs(), seeds.nextLong(), log);
            match.seat = new Seat(player, new MoveSpelling(game.sheet()));
        }
        log.accept("match " + start.id() + ": playing " + start.role() + ", on the "
                + (known.game().circuit().isPresent() ? "circuit" : "rules"));
        player.start(
                role,
                Budget.ofTime(left(clocks.thinking(clocks.start()), received)),
                Budget.ofTime(left(clocks.patience(clocks.start()), received)));
        return true;
    }

    private Clocks.Timed clocks(Duration start, Duration play) {
        // A margin must leave some time to think.
        Duration most = Collections.min(List.of(start, play)).multipliedBy(9).dividedBy(10);
        return new Clocks.Timed(start, play, options.margin().map(margin -> Collections.min(List.of(margin, most))));
    }

    private Analysis read(String rules, Clocks.Timed clocks, long received) {
        Duration time = left(
                Duration.ofNanos(
                        (long) (PREPARING * clocks.thinking(clocks.start()).toNanos())),
                received);
        Analysis analysis = new Analysis(
                "", rules, Settings.defaults().inDialect(Dialect.KIF).withTimeLimit(time), workers, stage -> {});
        analysis.loaded().problems().stream()
                .filter(Diagnostic::isError)
                .findFirst()
                .ifPresent(error -> {
                    throw new IllegalArgumentException(
                            "the game is not valid: rule " + error.span().line() + ": " + error.message());
                });
        if (analysis.loaded().game().orElseThrow().defines(Keywords.SEES)) {
            throw new IllegalArgumentException(
                    "the game hides information, and this player needs to be told every move");
        }
        return analysis;
    }

    /** What was found about the last game is used again, unless there is more time now. */
    private Knowledge prepare(Analysis analysis, String rules, Duration clock) {
        Prepared last = prepared;
        if (last == null
                || !last.rules().equals(rules)
                || last.clock().compareTo(clock) < 0
                || last.known().game().circuit().isEmpty()) {
            prepared = null;
            last = new Prepared(rules, clock, Preparation.of(analysis, options.aids()));
            prepared = last;
        }
        return last.known();
    }

    private static Duration left(Duration time, long since) {
        return time.minusNanos(System.nanoTime() - since);
    }

    private String play(Message.Play play) {
        Running match = find(play.id());
        if (match == null) {
            return "busy";
        }
        match.lastHeard = System.nanoTime();
        synchronized (match) {
            Seat seat = match.seat;
            try {
                return seat == null
                        ? "busy"
                        : seat.spelling()
                                .of(
                                        seat.player()
                                                .play(play.last())
                                                .orElseThrow(
                                                        () -> new IllegalArgumentException(
                                                                "no legal move was found: the game is over or stuck, or its rules are too slow for the clock")));
            } catch (IllegalPlay illegal) {
                throw new IllegalArgumentException(
                        "the last joint move was not made: " + illegal.getMessage(), illegal);
            }
        }
    }

    private synchronized @Nullable Running find(String id) {
        return running != null && running.start.id().equals(id) ? running : null;
    }

    private synchronized String end(String id, String word) {
        Running match = find(id);
        if (match == null) {
            return "busy";
        }
        leave(match);
        log.accept("match " + id + ": " + word);
        return word;
    }

    private synchronized void leave(Running match) {
        running = running == match ? null : running;
        if (match.seat != null) {
            match.seat.player().close();
        }
    }

    @Override
    public synchronized void close() {
        if (running != null) {
            leave(running);
        }
        workers.close();
    }
}
