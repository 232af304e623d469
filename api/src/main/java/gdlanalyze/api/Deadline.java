package gdlanalyze.api;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.Settings;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** When analyses must stop, such as at the end of a start clock. Any thread may use it. */
public final class Deadline {
    private final CompletableFuture<Boolean> passed = new CompletableFuture<>();
    private final Optional<Duration> allowed;
    private final long start = System.nanoTime();

    private Deadline(Optional<Duration> allowed) {
        this.allowed = allowed;
    }

    /**
     * Starts a clock.
     *
     * @param time how long from now
     * @return the deadline
     */
    @SuppressWarnings("FutureReturnValueIgnored") // It is the future that the deadline keeps.
    public static Deadline after(Duration time) {
        Deadline deadline = new Deadline(Optional.of(time));
        deadline.passed.completeOnTimeout(true, time.toNanos(), TimeUnit.NANOSECONDS);
        return deadline;
    }

    /** {@return a deadline with no clock, under which each analysis does as much work as on the command line} */
    public static Deadline none() {
        return new Deadline(Optional.empty());
    }

    /** Makes the deadline pass now. An analysis that is running returns soon, with what it has. */
    public void cancel() {
        passed.complete(true);
    }

    /** {@return whether the time is over, or it was cancelled} */
    public boolean hasPassed() {
        return passed.isDone();
    }

    /** An analysis that shares out the time that is left, and is cancelled when the deadline passes. */
    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
    Analysis analysis(String rules) {
        Settings settings = allowed.map(time -> Settings.defaults()
                        .withTimeLimit(
                                Collections.max(List.of(time.minusNanos(System.nanoTime() - start), Duration.ZERO))))
                .orElseGet(Settings::defaults);
        // One thread, which leaves the other cores to the player, and has nothing to close.
        Analysis analysis = new Analysis("", rules, settings, new Workers(1), stage -> {});
        passed.thenRun(analysis::cancel);
        return analysis;
    }
}
