package gdlanalyze.cli.commands;

import gdlanalyze.analyses.play.search.Aid;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** Switches off what the player adds to plain UCT. */
final class AidOptions {
    @Option(
            names = "--without",
            split = ",",
            paramLabel = "AID",
            description =
                    "Play without: exact, plans, subgames, latches, symmetries, distance, transpositions, history or mixing.")
    List<Aid> without = new ArrayList<>();

    Set<Aid> aids() {
        Set<Aid> aids = EnumSet.allOf(Aid.class);
        without.forEach(aids::remove);
        return aids;
    }
}
