package gdlanalyze.datalog.budget;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An allowance of work, or of time. Hot loops report their work in units of very roughly a nanosecond, so that the same
 * work budget stops an analysis at the same point on every machine.
 *
 * <p>A budget belongs to one thread. Parallel tasks each get a part of their own, made before they start. Any
 * thread may {@link #cancel} it.
 */
public final class Budget {
    private static final Stop CANCELLED = new Stop(Stop.Kind.CANCELLED, "it was cancelled");
    private static final long UNLIMITED = Long.MAX_VALUE / 4;
    private static final long CHECK_EVERY = 200_000;

    private static final Duration GRACE = Duration.ofSeconds(1);

    private final long limit;
    private final OptionalLong deadline;
    private final List<Budget> parts = new ArrayList<>();
    // When even a reserve ends.
    private OptionalLong lastDeadline;
    private AtomicBoolean cancelled = new AtomicBoolean();
    private long spent;
    private long nextCheck;

    private Budget(long limit, OptionalLong deadline) {
        this.limit = Math.min(limit, UNLIMITED);
        this.deadline = deadline;
        this.lastDeadline = deadline.stream().map(end -> end + GRACE.toNanos()).findFirst();
    }

    public static Budget ofWork(long units) {
        return new Budget(units, OptionalLong.empty());
    }

    public static Budget ofTime(Duration time) {
        return new Budget(UNLIMITED, OptionalLong.of(System.nanoTime() + time.toNanos()));
    }

    public static Budget unlimited() {
        return ofWork(UNLIMITED);
    }

    /**
     * Records work.
     *
     * @throws LimitReached if the budget is used up
     */
    public void spend(long units) {
        spent += units;
        if (spent >= nextCheck) {
            check();
        }
    }

    /** A fraction of what is left. What the part spends counts against this budget, and the rest comes back. */
    public Budget share(double fraction) {
        return share(fraction, UNLIMITED);
    }

    /** Like {@link #share(double)}, but no more than {@code units} of work. */
    public Budget share(double fraction, long units) {
        long work = limit == UNLIMITED ? UNLIMITED : (long) (workLeft() * fraction);
        OptionalLong end = deadline;
        if (deadline.isPresent()) {
            long now = System.nanoTime();
            end = OptionalLong.of(now + (long) ((deadline.getAsLong() - now) * fraction));
        }
        return adopt(new Budget(Math.min(work, units), end));
    }

    /** Work of its own, for a small job that is wanted even when this budget is gone. It ends soon after a time limit, too. */
    public Budget reserve(long units) {
        Budget reserve = new Budget(units, lastDeadline);
        reserve.lastDeadline = lastDeadline;
        reserve.cancelled = cancelled;
        return reserve;
    }

    /**
     * For work that is not counted, between its steps.
     *
     * @throws LimitReached if even a {@link #reserve} would be out of time
     */
    public void requireTime() {
        if (cancelled.get()) {
            throw new LimitReached(CANCELLED);
        }
        if (lastDeadline.isPresent() && System.nanoTime() - lastDeadline.getAsLong() >= 0) {
            throw new LimitReached(new Stop(Stop.Kind.TIME, "the time limit ran out"));
        }
    }

    /** Takes over the work of all parts, which must no longer be in use. */
    public void closeParts() {
        spent = used();
        parts.clear();
    }

    /** One part for each of {@code count} tasks that run at once: they divide the work, and share the clock. */
    public List<Budget> divide(int count) {
        long work = limit == UNLIMITED ? UNLIMITED : workLeft() / count;
        List<Budget> divided = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            divided.add(adopt(new Budget(work, deadline)));
        }
        return divided;
    }

    /** Ends the whole budget that this one was taken from, with all its parts and reserves. */
    public void cancel() {
        cancelled.set(true);
    }

    public boolean isTimed() {
        return deadline.isPresent();
    }

    public boolean isExhausted() {
        return workLeft() == 0 || isLate() || cancelled.get();
    }

    /** The work done under this budget and its parts. */
    public long used() {
        long total = spent;
        for (Budget part : parts) {
            total += part.used();
        }
        return total;
    }

    /** The time until the deadline, if there is one. */
    public Optional<Duration> timeLeft() {
        return deadline.isPresent()
                ? Optional.of(Duration.ofNanos(deadline.getAsLong() - System.nanoTime()))
                : Optional.empty();
    }

    /** Why work under this budget stops, once it does. */
    public Stop stop() {
        if (cancelled.get()) {
            return CANCELLED;
        }
        return isTimed() && workLeft() > 0
                ? new Stop(Stop.Kind.TIME, "its share of the time limit ran out")
                : new Stop(Stop.Kind.WORK, "its share of the work budget ran out");
    }

    private Budget adopt(Budget part) {
        part.lastDeadline = lastDeadline;
        part.cancelled = cancelled;
        parts.add(part);
        nextCheck = spent;
        return part;
    }

    public long workLeft() {
        return Math.max(0, limit - used());
    }

    private boolean isLate() {
        return deadline.isPresent() && System.nanoTime() - deadline.getAsLong() >= 0;
    }

    private void check() {
        if (isExhausted()) {
            throw new LimitReached(stop());
        }
        nextCheck = spent + Math.min(CHECK_EVERY, workLeft());
    }
}
