package gdlanalyze.cli.lsp;

import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.epilog.Builtins;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.gdl.symbol.Occurrence;
import gdlanalyze.datalog.gdl.symbol.Symbol;
import gdlanalyze.datalog.gdl.symbol.SymbolIndex;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextEdit;

/** Renames a symbol in a game and its spec. What would change the meaning of either is refused with a {@link UserError}. */
record Renaming(Snapshot snapshot, Document document) {
    private static final Set<String> OF_A_SPEC = Stream.concat(
                    Stream.of(Claim.Kind.values()).map(Claim.Kind::id), Stream.of("play", "joint"))
            .collect(Collectors.toSet());

    Occurrence target(Position position) {
        Occurrence here = new Navigation(snapshot, document)
                .at(position)
                .orElseThrow(() -> new UserError("there is no name here"));
        requireFree(here.symbol(), here.symbol().name());
        boolean broken = snapshot.documents().stream()
                .anyMatch(file -> !snapshot.index(file).isWhole());
        if (broken && here.symbol().space() != Symbol.Space.VARIABLE) {
            throw new UserError("mend the syntax errors first, since the name may stand in a rule that cannot be read");
        }
        return here;
    }

    Map<Document, List<TextEdit>> rename(Position position, String typed) {
        Symbol symbol = target(position).symbol();
        boolean isVariable = symbol.space() == Symbol.Space.VARIABLE;
        boolean isPrefix = snapshot.dialect() == Dialect.KIF;
        String spelled = isVariable && isPrefix && !typed.startsWith("?") ? "?" + typed : typed;
        String shape = isPrefix
                ? isVariable ? "\\?[\\w-]+" : "\\p{L}[\\p{L}\\w+*/.-]*"
                : isVariable ? "[A-Z]\\w*" : "[a-z]\\w*";
        if (!spelled.matches(shape)) {
            throw new UserError(
                    "'" + typed + "' is not a plain " + (isVariable ? "variable" : "name") + " in this notation");
        }
        String name = SymbolIndex.key(spelled, snapshot.dialect());
        requireFree(symbol, name);
        if (snapshot.dialect() == Dialect.EPILOG && Builtins.isArrayMember(name)) {
            throw new UserError("'" + name + "' can crash Stanford's interpreter");
        }
        Navigation navigation = new Navigation(snapshot, document);
        if (!name.equals(symbol.name())
                && Stream.of(Symbol.Space.values())
                        .anyMatch(space -> navigation
                                .all(new Symbol(space, name, symbol.clause()))
                                .findAny()
                                .isPresent())) {
            throw new UserError("'" + spelled + "' is in use already");
        }
        return navigation
                .all(symbol)
                .collect(Collectors.groupingBy(
                        Navigation.Found::document,
                        LinkedHashMap::new,
                        Collectors.mapping(found -> new TextEdit(found.range(), spelled), Collectors.toList())));
    }

    private void requireFree(Symbol symbol, String name) {
        if (new Navigation(snapshot, document)
                .all(symbol)
                .anyMatch(found -> snapshot.index(document)
                                .isReserved(name, found.occurrence().arity())
                        || (!found.document().equals(snapshot.game()) && OF_A_SPEC.contains(name)))) {
            throw new UserError("'" + name + "' has a meaning of its own in the language");
        }
    }
}
