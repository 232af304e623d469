package gdlanalyze.datalog.budget;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The result of a computation that a limit may stop. */
public sealed interface Attempt<T> {
    /** The computation finished. */
    record Done<T>(T value) implements Attempt<T> {}

    /** The computation was given up.  */
    record Stopped<T>(Stop stop) implements Attempt<T> {}

    /** Runs a computation, and turns any limit that it meets, the heap and the stack included, into a result. */
    static <T> Attempt<T> of(Supplier<T> computation) {
        try {
            return new Done<>(computation.get());
        } catch (LimitReached limit) {
            return new Stopped<>(limit.stop());
        } catch (OutOfMemoryError error) {
            return new Stopped<>(new Stop(Stop.Kind.MEMORY, "memory ran out"));
        } catch (StackOverflowError error) {
            return new Stopped<>(new Stop(Stop.Kind.MEMORY, "the rules recurse too deeply"));
        }
    }

    /** Runs an action that keeps its own partial results, and gives the reason if a limit stopped it. */
    static Optional<Stop> run(Runnable action) {
        return of(() -> {
                    action.run();
                    return true;
                })
                .failure();
    }

    /** Goes on with a further computation, which a limit may stop too. */
    default <U> Attempt<U> map(Function<T, U> next) {
        return this instanceof Done<T> done
                ? of(() -> next.apply(done.value()))
                : new Stopped<>(failure().orElseThrow());
    }

    default <U> Attempt<U> flatMap(Function<T, Attempt<U>> next) {
        return this instanceof Done<T> done
                ? next.apply(done.value())
                : new Stopped<>(failure().orElseThrow());
    }

    /** The value, or else the limit again, for a computation that cannot go on without it. */
    default T orStop() {
        return result().orElseThrow(() -> new LimitReached(failure().orElseThrow()));
    }

    default Optional<T> result() {
        return this instanceof Done<T> done ? Optional.of(done.value()) : Optional.empty();
    }

    default Optional<Stop> failure() {
        return this instanceof Stopped<T> stopped ? Optional.of(stopped.stop()) : Optional.empty();
    }
}
