package gdlanalyze.cli.lsp;

import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.gdl.symbol.Occurrence;
import gdlanalyze.datalog.gdl.symbol.Symbol;
import gdlanalyze.datalog.gdl.symbol.SymbolIndex;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Offers what can stand at the cursor: a relation where a condition goes, and in an argument the values of its sort and the clause's variables. */
record Completions(Snapshot snapshot, Document document) {
    private static final Pattern GOES_ON = Pattern.compile("\\s*[&,|:=]");

    private record Offer(String name, int arity, CompletionItemKind kind) {}

    List<CompletionItem> at(Position position) {
        int offset = document.offset(position);
        SourceText text = document.text();
        // An infix rule that is whole so far may still go on.
        int start = snapshot.index(document).clauses().stream()
                .filter(clause -> text.end(clause.span()) < offset
                        && !GOES_ON.matcher(document.source())
                                .region(text.end(clause.span()), offset)
                                .lookingAt())
                .mapToInt(clause -> text.end(clause.span()))
                .max()
                .orElse(0);
        Cursor cursor = Cursor.after(document.source().substring(start, offset), snapshot.dialect());
        if (cursor.isInComment()) {
            return List.of();
        }
        boolean isPrefix = snapshot.dialect() == Dialect.KIF;
        Range typed = new Range(
                new Position(
                        position.getLine(),
                        Math.max(0, position.getCharacter() - cursor.typed().length())),
                position);
        Map<String, CompletionItem> items = new LinkedHashMap<>();
        (cursor.open().isEmpty() ? conditions(position) : arguments(cursor, position))
                .filter(offer -> !isPrefix || cursor.namesOne() == offer.arity() > 0)
                .forEach(offer -> items.putIfAbsent(
                        offer.name(), item(offer, typed, cursor.open().isEmpty(), items.size())));
        return List.copyOf(items.values());
    }

    private Stream<Offer> conditions(Position position) {
        Stream<Signature> ofLanguage = snapshot.dialect() == Dialect.EPILOG
                ? Stream.concat(
                                Stream.of("same", "distinct", "exists", "countofall", "evaluate"),
                                Stream.of(Calculation.values()).map(Calculation::id))
                        .map(name -> new Signature(name, 2))
                : Stream.concat(
                        Keywords.ALL.stream(),
                        Stream.of("distinct", "not", "or").map(name -> new Signature(name, 2)));
        Stream<Signature> keywords = Stream.concat(
                ofLanguage,
                Stream.of(Claim.Kind.values())
                        .filter(kind -> !document.equals(snapshot.game()))
                        .map(kind -> new Signature(kind.id(), 1)));
        return Stream.concat(
                others(position)
                        .filter(one -> one.within().isEmpty()
                                || (snapshot.dialect() == Dialect.EPILOG && one.use() == Occurrence.Use.SETS_FLUENT))
                        .filter(one -> one.symbol().space()
                                == (snapshot.dialect() == Dialect.EPILOG ? Symbol.Space.TERM : Symbol.Space.RELATION))
                        .map(one -> new Offer(one.spelled(), one.arity(), CompletionItemKind.Function)),
                keywords.map(keyword -> new Offer(keyword.name(), keyword.arity(), CompletionItemKind.Keyword)));
    }

    /** Where no sort is known, what stands at the same argument elsewhere takes its place. */
    private Stream<Offer> arguments(Cursor cursor, Position position) {
        Cursor.Application inner = cursor.open().get(cursor.open().size() - 1);
        Signatures signatures = new Signatures(snapshot);
        Set<String> written = others(position).map(one -> one.symbol().name()).collect(Collectors.toSet());
        List<Offer> inferred = signatures
                .values(inner.name(), inner.index(), cursor.open().size() == 1)
                .filter(value -> written.contains(signatures.key(value)) || Calculation.isNumber(value.name()))
                .map(value -> term(signatures.spell(value), value.arity()))
                .toList();
        Stream<Offer> alike = others(position)
                .filter(one -> one.symbol().space() == Symbol.Space.TERM
                        && one.within()
                                .filter(argument -> argument.index() == inner.index()
                                        && argument.owner().symbol().name().equals(inner.name()))
                                .isPresent())
                .map(one -> term(one.spelled(), one.arity()));
        return Stream.concat(
                cursor.variables().stream().map(name -> new Offer(name, 0, CompletionItemKind.Variable)),
                inferred.isEmpty() ? alike : inferred.stream());
    }

    private static Offer term(String name, int arity) {
        return new Offer(name, arity, arity == 0 ? CompletionItemKind.Constant : CompletionItemKind.Struct);
    }

    /** Every occurrence but the one that is being typed. A game cannot read its spec. */
    private Stream<Occurrence> others(Position position) {
        Span point = document.point(position);
        return Stream.of(snapshot.game(), document)
                .distinct()
                .flatMap(file -> snapshot.index(file)
                        .occurrences()
                        .filter(one -> !file.equals(document) || !one.span().contains(point)));
    }

    private CompletionItem item(Offer offer, Range typed, boolean isCondition, int rank) {
        CompletionItem item = new CompletionItem(offer.name());
        item.setKind(offer.kind());
        item.setSortText(String.format(Locale.ROOT, "%06d", rank));
        item.setTextEdit(Either.forLeft(new TextEdit(typed, offer.name())));
        if (offer.arity() > 0) {
            new Signatures(snapshot)
                    .profiles(SymbolIndex.key(offer.name(), snapshot.dialect()), isCondition)
                    .findFirst()
                    .map(Object::toString)
                    .ifPresent(item::setDetail);
        }
        return item;
    }
}
