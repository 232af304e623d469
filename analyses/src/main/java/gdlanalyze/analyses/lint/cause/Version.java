package gdlanalyze.analyses.lint.cause;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.spec.Claim;
import java.util.List;
import java.util.Optional;

/** A valid text of a game. If claims are asked about, the game has the rules of their spec too. */
public record Version(Game game, List<Claim> claims) {
    /** Reads an edited text as the original was read. */
    @FunctionalInterface
    public interface Reader {
        Optional<Version> read(String text, Budget budget);
    }
}
