package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the translation from another dialect to GDL leaves behind, so that results can be told in the author's terms.
 *
 * @param overflow where the dialect's arithmetic may leave its tables: the fluent, and goal value, that then appears
 * @param glosses for each helper relation that the translation made up, what it stands for
 * @param inContext the author's relations that exist only as copies for their callers, and so cannot be asked about
 * @param idle the move that the translation made up for a role that waits
 */
public record Lowering(
        Optional<Struct> overflow, Map<String, Gloss> glosses, Set<Signature> inContext, Optional<Struct> idle) {
    public static final Lowering NONE = new Lowering(Optional.empty(), Map.of(), Set.of(), Optional.empty());

    public Lowering {
        glosses = Map.copyOf(glosses);
        inContext = Set.copyOf(inContext);
    }

    /** A helper relation with these parameters means the author's condition {@code reading}. */
    public record Gloss(List<Variable> parameters, Term reading) {}

    /** The term with each helper relation replaced by what it stands for. */
    public Term unfold(Term term) {
        return term.rewrite(part -> {
            Gloss gloss = part instanceof Struct atom ? glosses.get(atom.name()) : null;
            if (gloss == null || gloss.parameters().size() != ((Struct) part).arity()) {
                return part;
            }
            return unfold(gloss.reading()).substitute(variable -> {
                int position = gloss.parameters().indexOf(variable);
                return position < 0 ? variable : ((Struct) part).arg(position);
            });
        });
    }
}
