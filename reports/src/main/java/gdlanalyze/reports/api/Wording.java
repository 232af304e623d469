package gdlanalyze.reports.api;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Check;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** What every format says about a game that was not checked in full. */
public final class Wording {
    /** The name, in place of a lint rule's, of an entry for a file that could not be read or analysed. */
    public static final String FAILED = "not-analysed";

    /** The same for a game about which something is undecided. */
    public static final String UNDECIDED = "undecided";

    public static final String TRY_HARDER =
            "To try harder, give --effort 10 or --time-limit 300; 'verify' says what was tried.";

    private Wording() {}

    /** The undecided properties and the unfinished lint rules, if there are any. */
    public static Optional<String> undecided(GameReport game) {
        return game.standing()
                .filter(standing -> !standing.undecided().isEmpty())
                .map(standing -> {
                    StringJoiner text = new StringJoiner("; ");
                    if (!standing.properties().isEmpty()) {
                        text.add("not decided: "
                                + standing.properties().stream()
                                        .map(Property::id)
                                        .collect(Collectors.joining(", ")));
                    }
                    if (!standing.rules().isEmpty()) {
                        text.add("lint rules not finished: "
                                + standing.rules().stream().map(Check::id).collect(Collectors.joining(", ")));
                    }
                    return text.toString();
                });
    }
}
