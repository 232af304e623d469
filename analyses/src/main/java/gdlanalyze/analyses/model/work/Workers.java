package gdlanalyze.analyses.model.work;

import gdlanalyze.datalog.budget.Budget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Runs independent tasks on several threads, and returns their results in a fixed order. */
public final class Workers implements AutoCloseable {
    // Top-down evaluation recurses once for each link of a successor chain. Only the pages in use take memory.
    private static final long STACK_BYTES = 512L << 20;

    private final int jobs;
    private final ExecutorService pool;

    public Workers(int jobs) {
        this.jobs = jobs;
        this.pool = Executors.newFixedThreadPool(jobs, Workers::newThread);
    }

    /** A daemon thread with a stack deep enough for any analysis. */
    public static Thread newThread(Runnable task) {
        Thread thread = new Thread(null, task, "gdl-analyze", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    /** Runs a task on a {@link #newThread}, and waits for it. */
    public static <T> T onDeepStack(Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        newThread(future).start();
        return await(future);
    }

    /** Waits for a task, and rethrows what it threw. */
    public static <T> T await(Future<T> task) {
        try {
            return task.get();
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", interruption);
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failure);
        }
    }

    /** Like {@link #await(Future)}, but gives nothing if the task takes longer than the time, where one is given. */
    public static <T> Optional<T> await(Future<T> task, Optional<Duration> most) {
        try {
            if (most.isPresent()) {
                task.get(most.get().toNanos(), TimeUnit.NANOSECONDS);
            }
        } catch (TimeoutException late) {
            return Optional.empty();
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException failure) {
            // Asking again rethrows it.
        }
        return Optional.of(await(task));
    }

    public int jobs() {
        return jobs;
    }

    /** Starts a task in the background. */
    public <T> Future<T> submit(Callable<T> task) {
        return pool.submit(task);
    }

    /** Runs each task with an equal part of the budget. All have ended when this returns or throws. */
    public <T> List<T> run(Budget budget, List<Function<Budget, T>> tasks) {
        // Tasks that take turns on one thread cannot share a clock: each gets a part of what the others leave.
        boolean inTurn = jobs == 1 && budget.isTimed();
        List<Budget> parts = budget.divide(tasks.size());
        List<Future<T>> running = new ArrayList<>();
        for (int i = 0; i < tasks.size(); i++) {
            Function<Budget, T> task = tasks.get(i);
            Budget part = inTurn ? parts.get(i).share(1.0 / (tasks.size() - i)) : parts.get(i);
            FutureTask<T> future = new FutureTask<>(() -> task.apply(part));
            running.add(future);
            if (jobs == 1 || tasks.size() == 1) {
                future.run();
            } else {
                pool.execute(future);
            }
        }
        try {
            return awaitAll(running, 0, new ArrayList<>());
        } finally {
            budget.closeParts();
        }
    }

    private static <T> List<T> awaitAll(List<Future<T>> running, int from, List<T> results) {
        if (from < running.size()) {
            try {
                results.add(await(running.get(from)));
            } finally {
                awaitAll(running, from + 1, results);
            }
        }
        return results;
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
