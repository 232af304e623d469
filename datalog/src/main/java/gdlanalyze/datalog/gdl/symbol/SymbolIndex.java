package gdlanalyze.datalog.gdl.symbol;

import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.epilog.Builtins;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The clauses of a game or a spec that can be read, with their symbols. It is whole if those are all. */
public record SymbolIndex(Dialect dialect, List<Clause> clauses, boolean isWhole) {
    private static final Set<String> OF_THE_LANGUAGE = Set.of("not", "or", "and", "distinct", "random", "knows");
    private static final Set<String> OF_INFIX = Set.of("control", "action", "is", Expression.TRANSITION);

    public static SymbolIndex of(String source, Dialect dialect) {
        SourceText text = new SourceText(source);
        List<Diagnostic> problems = new ArrayList<>();
        List<Clause> clauses = Sheets.clauses(source, dialect, problems).stream()
                .map(form -> new Clause(form.span(), new ClauseWalker(text, dialect, form).walk()))
                .filter(clause -> !clause.occurrences().isEmpty())
                .toList();
        return new SymbolIndex(dialect, clauses, problems.stream().noneMatch(Diagnostic::isError));
    }

    /** The name of the symbol that is spelled so. */
    public static String key(String spelled, Dialect dialect) {
        return dialect == Dialect.KIF ? spelled.toLowerCase(Locale.ROOT) : spelled;
    }

    public Stream<Occurrence> occurrences() {
        return clauses.stream().flatMap(clause -> clause.occurrences().stream());
    }

    /** The occurrence in which a point lies, or which ends there. */
    public Optional<Occurrence> at(Span point) {
        return occurrences().filter(one -> one.span().contains(point)).findFirst();
    }

    /** Whether the language gives this name a meaning where it has so many arguments, so that it is not the author's to choose. */
    public boolean isReserved(String name, int arity) {
        return Keywords.named(name).isPresent()
                || OF_THE_LANGUAGE.contains(name)
                || Calculation.isNumber(name)
                || (dialect != Dialect.KIF && OF_INFIX.contains(name))
                || (dialect == Dialect.EPILOG && Builtins.isBuiltin(name, arity));
    }
}
