package gdlanalyze.analyses.lint;

import gdlanalyze.analyses.types.Types;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the lint rules may know about a valid game. The grounding and the types are absent if it is too large to ground. */
public final class Facts {
    private final Game game;
    private final Optional<GroundGame> ground;
    private final Optional<Types> types;
    private final DependencyGraph dependencies;
    private final Set<Signature> used;
    private final Map<Struct, Boolean> possible = new HashMap<>();
    private final Map<Signature, List<Struct>> instances = new HashMap<>();

    public Facts(Game game, Optional<GroundGame> ground, Optional<Types> types) {
        this.game = game;
        this.ground = ground;
        this.types = types;
        this.dependencies = game.sheet().dependencies();
        // The obsolete forms of keywords are reported as such, and not again as unused.
        List<Signature> roots = new ArrayList<>(Keywords.ALL);
        dependencies.defined().stream()
                .filter(relation -> Keywords.named(relation.name()).isPresent())
                .forEach(roots::add);
        this.used = dependencies.below(roots);
    }

    RuleSheet sheet() {
        return game.sheet();
    }

    Optional<GroundGame> ground() {
        return ground;
    }

    /** The dependencies as written, without the helper relations of the translation. */
    DependencyGraph dependencies() {
        return dependencies;
    }

    /** Whether some keyword depends on the relation. */
    boolean isUsed(Signature relation) {
        return used.contains(relation);
    }

    List<SourceRule> usedRules() {
        return sheet().rules().stream().filter(rule -> isUsed(rule.relation())).toList();
    }

    boolean isImpossibleRole(Term term) {
        return game.roles().stream().noneMatch(role -> Unifier.mayOverlap(term, role));
    }

    boolean isUndefined(Signature relation) {
        return !dependencies.defined().contains(relation) && !Keywords.ALL.contains(relation);
    }

    /** Whether an atom of {@code true} or {@code does} certainly has no instance in any reachable state or move. */
    boolean isImpossible(Struct atom) {
        Signature keyword = atom.signature();
        if (!keyword.equals(Keywords.TRUE) && !keyword.equals(Keywords.DOES)) {
            return false;
        }
        return !possible.computeIfAbsent(
                atom,
                unused -> instances.computeIfAbsent(keyword, this::instancesOf).stream()
                        .anyMatch(instance -> Unifier.mayOverlap(atom, instance) && Unifier.overlap(atom, instance)));
    }

    /** The types as atoms; failing those, the heads of the rules that could give one. */
    private List<Struct> instancesOf(Signature keyword) {
        List<Struct> atoms = new ArrayList<>();
        boolean fluents = keyword.equals(Keywords.TRUE);
        if (types.isEmpty()) {
            for (Signature source : fluents ? List.of(Keywords.INIT, Keywords.NEXT) : List.of(Keywords.LEGAL)) {
                dependencies
                        .rulesOf(source)
                        .forEach(rule ->
                                atoms.add(new Struct(keyword.name(), rule.head().args())));
            }
        } else if (fluents) {
            types.get().fluents().forEach(fluent -> atoms.add(Keywords.atom(keyword, fluent)));
        } else {
            for (int role = 0; role < game.roles().size(); role++) {
                for (Struct move : types.get().moves().get(role)) {
                    atoms.add(Keywords.atom(keyword, game.roles().get(role), move));
                }
            }
        }
        return atoms;
    }
}
