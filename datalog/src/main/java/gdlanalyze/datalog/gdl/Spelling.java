package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes terms as the author of a game does.
 *
 * @param symbols how each lower-case symbol was first written, where that differs
 */
public record Spelling(Dialect dialect, Map<String, String> symbols, Lowering lowering) {
    public static final Spelling PREFIX = new Spelling(Dialect.KIF, Map.of(), Lowering.NONE);

    public String of(String symbol) {
        return symbols.getOrDefault(symbol, symbol);
    }

    /** A term, or a condition as a term. */
    public String of(Term term) {
        Term plain = lowering.unfold(term)
                .rewrite(part -> dialect == Dialect.EPILOG
                                && part instanceof Struct atom
                                && atom.signature().equals(Keywords.TRUE)
                        ? atom.arg(0)
                        : part);
        return dialect == Dialect.KIF ? Printer.prefix(plain, this::of) : Printer.infix(plain, this::of);
    }

    public String of(Literal literal) {
        return of(Formula.of(literal).asTerm());
    }

    public List<String> of(Collection<? extends Term> terms) {
        return terms.stream().map(this::of).toList();
    }

    /** A rule or a fact that the game's reader takes back. Its variables must be letters and digits. */
    public String ofRule(Struct head, List<? extends Term> body) {
        Map<String, String> readable = new HashMap<>(symbols);
        if (dialect == Dialect.INFIX) {
            readable.replaceAll(
                    (symbol, spelled) -> spelled.matches("([a-z0-9-]\\w*)?") ? spelled : "'" + spelled + "'");
        }
        Stream.concat(Stream.of(head), body.stream())
                .flatMap(part -> part.variables().stream())
                .map(Variable::name)
                .forEach(name -> readable.put(
                        name, dialect == Dialect.KIF ? name : name.substring(1).toUpperCase(Locale.ROOT)));
        Spelling own = new Spelling(dialect, readable, Lowering.NONE);
        String conditions = String.join(dialect == Dialect.KIF ? " " : " & ", own.of(body));
        return dialect == Dialect.KIF
                ? body.isEmpty() ? own.of(head) : "(<= " + own.of(head) + " " + conditions + ")"
                : own.of(head) + (body.isEmpty() ? "" : " :- " + conditions) + (dialect == Dialect.INFIX ? "." : "");
    }

    /** Whether the author never wrote this move, so that a play is shown without it. */
    public boolean isIdle(Struct move) {
        return lowering.idle().equals(Optional.of(move));
    }

    /** Each role that acts, with its move. */
    public String ofJointMove(List<Struct> roles, List<Struct> joint) {
        StringJoiner text = new StringJoiner(", ").setEmptyValue("nobody moves");
        IntStream.range(0, roles.size())
                .filter(role -> !isIdle(joint.get(role)))
                .forEach(role -> text.add(of(roles.get(role)) + " " + of(joint.get(role))));
        return text.toString();
    }
}
