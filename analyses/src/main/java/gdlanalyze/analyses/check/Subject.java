package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.symbolic.ProvedInvariants;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.datalog.gdl.Game;

/** The game that is being checked, and what all questions about it share. */
public record Subject(Game game, ProvedInvariants proved, Context context) {
    /** With nothing proved yet. */
    public Subject(Game game, Context context) {
        this(game, new ProvedInvariants(), context);
    }
}
