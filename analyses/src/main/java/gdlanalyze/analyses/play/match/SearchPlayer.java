package gdlanalyze.analyses.play.match;

import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.search.Aid;
import gdlanalyze.analyses.play.search.Knowledge;
import gdlanalyze.analyses.play.search.Strategy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * A player with a {@link Strategy}. It thinks on another thread, so that it can answer with a legal move even if the thinking fails, or
 * does not stop in time.
 */
public final class SearchPlayer implements Player {
    // About what a search adds to its tree in a second, and how many moves' worth there is room for.
    private static final long BYTES_PER_SECOND = 150L << 20;
    private static final int MOVES_KEPT = 3;
    private static final long LEAST_BYTES = 8L << 20;
    private static final long MOST_BYTES = 2L << 30;
    private static final int HEAP_PARTS = 8;
    // Fixed work is split among this many trees whatever the number of threads, so that the moves are the same.
    private static final int TREES_OF_WORK = 2;

    private final Clocks clocks;
    private final Follower follower;
    private final Workers thinker = new Workers(1);
    private final Workers searchers;
    private final Lazy<Strategy> strategy;
    private final Consumer<String> trouble;
    private final SplittableRandom random;
    private volatile Budget thinking = Budget.unlimited();
    private int role;

    /** {@code trouble} hears of each move that had to be made at random. */
    public SearchPlayer(Knowledge known, Set<Aid> aids, Clocks clocks, int jobs, long seed, Consumer<String> trouble) {
        this.clocks = clocks;
        this.follower = new Follower(known.game());
        this.searchers = new Workers(jobs);
        this.trouble = trouble;
        this.random = new SplittableRandom(seed);
        Budget move = clocks.forMove();
        int trees = move.isTimed() ? jobs : TREES_OF_WORK;
        double seconds =
                move.timeLeft().map(time -> jobs * (time.toMillis() / 1e3)).orElse(move.workLeft() / 1e9);
        long room = Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / HEAP_PARTS);
        long bytes = Math.max(LEAST_BYTES, Math.min(room, (long) (seconds * BYTES_PER_SECOND * MOVES_KEPT)));
        this.strategy = new Lazy<>(() -> new Strategy(known, aids, searchers, trees, bytes, seed));
    }

    @Override
    public boolean start(int own) {
        start(own, Budget.ofWork(0), Budget.unlimited());
        return true;
    }

    /** Starts a match, and thinks about its first move for as long as the budget lasts. It returns when the {@code patience} ends. */
    public void start(int own, Budget budget, Budget patience) {
        role = own;
        follower.restart();
        thinking = budget;
        Optional<Node> first = Attempt.of(() -> follower.after(Optional.empty(), budget))
                .result()
                .filter(node -> !node.stops());
        Future<Attempt<Integer>> ready = thinker.submit(() -> Attempt.of(() -> {
            strategy.get().clear();
            return first.filter(node -> !budget.isExhausted())
                    .map(node -> strategy.get().choose(node, own, budget))
                    .orElse(0);
        }));
        Workers.await(ready, patience.timeLeft());
    }

    @Override
    public Optional<Struct> play(Optional<List<Struct>> last) {
        Budget budget = clocks.forMove();
        Budget patience =
                clocks instanceof Clocks.Timed timed ? Budget.ofTime(timed.patience(timed.play())) : Budget.unlimited();
        thinking = budget;
        Optional<Node> position =
                Attempt.of(() -> follower.after(last, patience)).result().filter(node -> node.legal()[role].length > 0);
        return position.map(node -> follower.term(choose(node, budget, patience)));
    }

    private int choose(Node position, Budget budget, Budget patience) {
        int own = role;
        int[] legal = position.legal()[own];
        if (legal.length == 1 || position.stops()) {
            return legal[0];
        }
        String cause;
        try {
            Optional<Attempt<Integer>> chosen = Workers.await(
                    thinker.submit(() -> Attempt.of(() -> strategy.get().choose(position, own, budget))),
                    patience.timeLeft());
            if (chosen.orElse(null) instanceof Attempt.Done<Integer> done) {
                return done.value();
            }
            cause = chosen.flatMap(Attempt::failure).map(Stop::reason).orElse("the search did not stop in time");
        } catch (RuntimeException fault) {
            cause = "of an internal error, please report it: " + fault;
        }
        budget.cancel();
        trouble.accept("a move was made at random, because " + cause);
        return legal[random.nextInt(legal.length)];
    }

    /** Ends the thinking soon. Any thread may call this. */
    @Override
    public void stop(Optional<List<Struct>> last) {
        thinking.cancel();
    }

    @Override
    public void close() {
        thinking.cancel();
        thinker.close();
        searchers.close();
    }
}
