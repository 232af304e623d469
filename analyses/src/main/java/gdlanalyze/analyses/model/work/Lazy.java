package gdlanalyze.analyses.model.work;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed when first wanted, and once only. For use by one thread. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> computation;
    private @Nullable T value;

    public Lazy(Supplier<T> computation) {
        this.computation = computation;
    }

    @Override
    public T get() {
        if (value == null) {
            value = computation.get();
        }
        return value;
    }
}
