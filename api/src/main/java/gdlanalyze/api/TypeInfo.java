package gdlanalyze.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What can occur in play. Nothing reachable is missing.
 *
 * @param signatures such as {@code cell: index × index × {b, o, x}}, for each fluent and move
 * @param fluents every fluent; empty if the game is too large to ground
 * @param moves the moves of each role; likewise
 * @param exact whether the two lists hold nothing else
 */
public record TypeInfo(
        List<String> signatures,
        Optional<List<String>> fluents,
        Optional<Map<String, List<String>>> moves,
        boolean exact) {}
