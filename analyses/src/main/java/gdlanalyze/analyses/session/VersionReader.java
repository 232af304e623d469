package gdlanalyze.analyses.session;

import gdlanalyze.analyses.lint.cause.Version;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.spec.Spec;
import gdlanalyze.datalog.gdl.spec.SpecReader;
import gdlanalyze.datalog.gdl.validate.Loaded;
import java.util.List;
import java.util.Optional;

/** Reads each edited text as the original was read: in its dialect, and with its spec. */
record VersionReader(Optional<Dialect> dialect, Optional<SpecFile> spec) implements Version.Reader {
    private static final long WORK_PER_CHARACTER = 300;
    // The other dialects must be translated too.
    private static final long TRANSLATION_FACTOR = 5;
    // A short text can have long tables of arithmetic.
    private static final long WORK_PER_RULE = 5_000;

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
                        : Math.max(
                                TRANSLATION_FACTOR * WORK_PER_CHARACTER * text.length(),
                                WORK_PER_RULE * loaded.sheet().rules().size()));
        return version(text, loaded, budget);
    }

    Optional<Version> version(String text, Loaded loaded, Budget budget) {
        if (spec.isEmpty() || loaded.game().isEmpty()) {
            return loaded.game().map(game -> new Version(game, List.of()));
        }
        Spec both = new SpecReader(text, loaded.sheet(), dialect, budget)
                .spec(spec.get().source());
        budget.spend(WORK_PER_RULE
                * Math.max(
                        0,
                        both.loaded().sheet().rules().size()
                                - loaded.sheet().rules().size()));
        return both.loaded().game().map(game -> new Version(game, both.claims()));
    }
}
