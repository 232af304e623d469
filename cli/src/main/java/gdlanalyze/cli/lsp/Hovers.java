package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.datalog.gdl.symbol.Occurrence;
import gdlanalyze.datalog.gdl.symbol.Symbol;
import gdlanalyze.reports.api.Digest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;

/** Says what a symbol is, and what its arguments can be. It is plain text, so that nothing from a game becomes markup. */
record Hovers(Snapshot snapshot, Document document) {
    private static final int MAX_VALUES = 20;
    private static final Map<String, String> KEYWORDS = Map.ofEntries(
            Map.entry("role", "names a player."),
            Map.entry("init", "gives a fluent of the initial state."),
            Map.entry("true", "asks whether a fluent is in the present state."),
            Map.entry("next", "gives a fluent of the state after a move."),
            Map.entry("legal", "says which moves may be made in the present state."),
            Map.entry("does", "asks which move a role makes."),
            Map.entry("goal", "gives a role's score, from 0 to 100."),
            Map.entry("terminal", "holds where the game ends."),
            Map.entry("base", "declares a fluent that can occur."),
            Map.entry("input", "declares a move that a role can have."),
            Map.entry("sees", "says what a role perceives after a move."));

    Optional<Hover> at(Position position) {
        return new Navigation(snapshot, document).at(position).flatMap(here -> {
            List<String> lines = Stream.concat(meaning(here), place(here)).toList();
            String caveat = snapshot.draft().analysis().loaded().game().isEmpty()
                            && snapshot.sorts().isPresent()
                    ? "\n\nThe rules that have errors are not counted."
                    : "";
            return lines.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Hover(
                            new MarkupContent(MarkupKind.PLAINTEXT, String.join("\n", lines) + caveat),
                            document.range(here.span())));
        });
    }

    private Stream<String> meaning(Occurrence here) {
        String name = here.symbol().name();
        if (here.within().isEmpty() && KEYWORDS.containsKey(name)) {
            return Stream.of("'" + here.spelled() + "' " + KEYWORDS.get(name));
        }
        Signatures signatures = new Signatures(snapshot);
        boolean isRelation = new Navigation(snapshot, document)
                .nature(here.symbol())
                .equals(Optional.of(Occurrence.Use.DEFINES_RELATION));
        return signatures
                .profiles(name, here.symbol().space() == Symbol.Space.RELATION)
                .filter(profile -> profile.name().arity() == here.arity())
                // The translation of Epilog makes relations of the names of its actions.
                .filter(profile -> profile.kind() != Sorts.Kind.RELATION || isRelation)
                .flatMap(profile -> Stream.concat(
                        Stream.of(Digest.name(profile.kind()) + " " + here.spelled()
                                + profile.toString()
                                        .substring(profile.name().name().length())),
                        IntStream.range(0, here.arity())
                                .mapToObj(at -> "  argument " + (at + 1)
                                        + domain(profile.arguments().get(at)))));
    }

    /** For a variable or a constant, the argument that it fills. */
    private Stream<String> place(Occurrence here) {
        return here.within().filter(argument -> here.arity() == 0).stream()
                .flatMap(argument -> new Signatures(snapshot)
                        .profiles(
                                argument.owner().symbol().name(),
                                argument.owner().symbol().space() == Symbol.Space.RELATION)
                        .filter(profile ->
                                profile.name().arity() == argument.owner().arity())
                        .map(profile -> "argument " + (argument.index() + 1) + " of "
                                + argument.owner().spelled()
                                + domain(profile.arguments().get(argument.index()))))
                .limit(1);
    }

    /** The sorts leave out the spec, and the rules that play never reads. */
    private String domain(Sorts.Argument argument) {
        Signatures signatures = new Signatures(snapshot);
        List<String> values = argument.values().stream()
                .map(value -> signatures.spell(value) + (value.arity() == 0 ? "" : "/" + value.arity()))
                .toList();
        return " is, in play, "
                + (values.isEmpty() && !argument.sort().unbounded()
                        ? "never given a value"
                        : "among " + Digest.some(values, MAX_VALUES)
                                + (argument.sort().unbounded() ? " or a deeper term" : ""));
    }
}
