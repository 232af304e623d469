package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.symbol.SymbolIndex;
import gdlanalyze.datalog.lang.Signature;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks up the inferred sorts by the names in the text. */
record Signatures(Snapshot snapshot) {
    /** A relation and a function may share a name. In Epilog, a fluent stands where a relation does. */
    Stream<Sorts.Profile> profiles(String name, boolean isRelation) {
        return snapshot.sorts().stream()
                .flatMap(sorts -> sorts.profiles().stream())
                .filter(profile -> key(profile.name()).equals(name)
                        && (snapshot.dialect() == Dialect.EPILOG
                                || (profile.kind() == Sorts.Kind.RELATION) == isRelation));
    }

    /** What is inferred to stand at an argument. */
    Stream<Signature> values(String owner, int index, boolean ofRelation) {
        Optional<Slot> ofKeyword = Keywords.named(owner)
                .filter(keyword -> ofRelation)
                .map(keyword -> snapshot.dialect() == Dialect.EPILOG && keyword.equals(Keywords.LEGAL)
                        ? Slot.MOVE
                        : Slot.ofRelation(keyword, index));
        return ofKeyword
                .map(slot -> snapshot.sorts().stream()
                        .flatMap(sorts -> sorts.sorts().stream())
                        .filter(sort -> sort.slots().contains(slot))
                        .flatMap(sort -> sort.values().stream()))
                .orElseGet(() -> profiles(owner, ofRelation)
                        .filter(profile -> index < profile.arguments().size())
                        .flatMap(profile -> profile.arguments().get(index).sort().values().stream()));
    }

    String spell(Signature name) {
        return snapshot.draft().analysis().loaded().sheet().spell(name.name());
    }

    String key(Signature name) {
        return SymbolIndex.key(spell(name), snapshot.dialect());
    }
}
