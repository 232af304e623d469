package gdlanalyze.analyses.session;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.cause.Investigation;
import gdlanalyze.analyses.lint.cause.Version;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.spec.Spec;
import gdlanalyze.datalog.gdl.spec.SpecReader;
import gdlanalyze.datalog.gdl.validate.Loaded;
import java.util.List;
import java.util.Optional;

/** Sets up the {@link Investigation} of a text, and reads each edited text as that one was read: in its dialect, and with its spec. */
record VersionReader(Optional<Dialect> dialect, Optional<SpecFile> spec, long seed) implements Version.Reader {
    private static final long WORK_PER_CHARACTER = 300;
    // The other dialects must be translated too.
    private static final long TRANSLATION_FACTOR = 5;

    Investigation investigate(String source, Loaded loaded, List<Finding> findings, Budget budget) {
        return new Investigation(
                source,
                loaded.sheet(),
                Attempt.of(() -> version(source, loaded, budget)).result().flatMap(read -> read),
                this,
                findings,
                seed);
    }

    @Override
    public Optional<Version> read(String text, Budget budget) {
        budget.spend(WORK_PER_CHARACTER
                * (text.length()
                        + spec.map(file -> text.length() + file.source().length())
                                .orElse(0)));
        Loaded loaded = Loaded.from(text, dialect, budget);
        budget.spend(
                loaded.sheet().lowering().glosses().isEmpty()
                        ? 0
                        : TRANSLATION_FACTOR * WORK_PER_CHARACTER * text.length());
        return version(text, loaded, budget);
    }

    private Optional<Version> version(String text, Loaded loaded, Budget budget) {
        if (spec.isEmpty() || loaded.game().isEmpty()) {
            return loaded.game().map(game -> new Version(game, List.of()));
        }
        Spec both = new SpecReader(text, loaded.sheet(), dialect, budget)
                .spec(spec.get().source());
        return both.loaded().game().map(game -> new Version(game, both.claims()));
    }
}
