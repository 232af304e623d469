package gdlanalyze.cli.lsp;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.gdl.symbol.Clause;
import gdlanalyze.datalog.gdl.symbol.Occurrence;
import gdlanalyze.datalog.gdl.symbol.Occurrence.Use;
import gdlanalyze.datalog.gdl.symbol.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolKind;

/** Finds where a symbol is defined and used, in a game and its spec together. */
record Navigation(Snapshot snapshot, Document document) {
    /** An occurrence, and the file that it is in. */
    record Found(Document document, Occurrence occurrence) {
        Range range() {
            return document.range(occurrence.span());
        }

        Location location() {
            return new Location(document.uri(), range());
        }
    }

    Optional<Occurrence> at(Position position) {
        return snapshot.index(document).at(document.point(position));
    }

    Stream<Found> all(Symbol symbol) {
        return (symbol.space() == Symbol.Space.VARIABLE ? List.of(document) : snapshot.documents())
                .stream()
                        .flatMap(file -> snapshot.index(file)
                                .occurrences()
                                .filter(one -> one.symbol().equals(symbol))
                                .map(one -> new Found(file, one)));
    }

    /** The use that defines a symbol, and so says whether it is a relation, a move or a fluent. */
    Optional<Use> nature(Symbol symbol) {
        return all(symbol)
                .map(found -> found.occurrence().use())
                .filter(Use::defines)
                .min(Comparator.naturalOrder());
    }

    /** From a rule that sets a fluent or offers a move, it leads on to the rules that read it. */
    List<Location> definitions(Position position) {
        return at(position)
                .map(here -> {
                    Optional<Use> nature = nature(here.symbol());
                    boolean onward = nature.equals(Optional.of(here.use()))
                            && (here.use() == Use.SETS_FLUENT || here.use() == Use.OFFERS_MOVE);
                    List<Found> readers = all(here.symbol())
                            .filter(found -> onward && found.occurrence().isRead())
                            .toList();
                    return (!readers.isEmpty()
                                    ? readers.stream()
                                    : nature.map(use -> all(here.symbol())
                                                    .filter(found ->
                                                            found.occurrence().use() == use))
                                            .orElseGet(() -> all(here.symbol()).limit(1)))
                            .map(Found::location)
                            .toList();
                })
                .orElse(List.of());
    }

    List<Location> references(Position position, boolean withDefinitions) {
        return at(position).stream()
                .flatMap(here -> {
                    Optional<Use> left = nature(here.symbol()).filter(use -> !withDefinitions);
                    return all(here.symbol())
                            .filter(found ->
                                    !left.equals(Optional.of(found.occurrence().use())));
                })
                .map(Found::location)
                .toList();
    }

    List<DocumentHighlight> highlights(Position position) {
        return at(position).stream()
                .flatMap(here -> all(here.symbol()))
                .filter(found -> found.document().equals(document))
                .map(found -> new DocumentHighlight(
                        found.range(),
                        found.occurrence().use().defines() ? DocumentHighlightKind.Write : DocumentHighlightKind.Read))
                .toList();
    }

    /** One entry for each run of clauses with the same title. */
    List<DocumentSymbol> outline() {
        List<DocumentSymbol> entries = new ArrayList<>();
        List<Clause> clauses = snapshot.index(document).clauses();
        for (int first = 0, last = 0; first < clauses.size(); first = ++last) {
            Clause clause = clauses.get(first);
            String title = title(clause);
            while (last + 1 < clauses.size() && title(clauses.get(last + 1)).equals(title)) {
                last++;
            }
            SymbolKind kind = clause.head().use() == Use.OFFERS_MOVE
                    ? SymbolKind.Event
                    : Keywords.named(clause.head().symbol().name()).isPresent() ? SymbolKind.Key : SymbolKind.Function;
            entries.add(new DocumentSymbol(
                    title,
                    kind,
                    document.range(clause.span().to(clauses.get(last).span())),
                    document.range(clause.head().span()),
                    last == first ? "" : last - first + 1 + " clauses"));
        }
        return entries;
    }

    /** A claim is known by its name. */
    private String title(Clause clause) {
        boolean isClaim = !document.equals(snapshot.game())
                && clause.occurrences().size() > 1
                && Stream.of(Claim.Kind.values())
                        .anyMatch(
                                kind -> kind.id().equals(clause.head().symbol().name()));
        return isClaim
                ? clause.head().spelled() + " " + clause.occurrences().get(1).spelled()
                : clause.title();
    }
}
