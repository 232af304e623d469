package gdlanalyze.datalog.gdl.ground;

import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.split.MagicSets;
import gdlanalyze.datalog.store.Database;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The relations of a game that have turned out too large to derive for all their arguments. */
final class LargeRelations {
    private static final int MANY_ROWS = 400_000;

    private final Game game;
    private final Set<Signature> large;
    private final Set<Signature> noticed = new HashSet<>();

    LargeRelations(Game game, Set<Signature> known) {
        this.game = game;
        this.large = new LinkedHashSet<>(known);
    }

    int count() {
        return large.size();
    }

    /**
     * Looks at a grounding as it goes on. Each new start asks for a larger relation, since it loses more work.
     *
     * @throws LimitReached if it should start again, with one more relation on demand
     */
    void notice(Database database) {
        List<Signature> fresh = game.graph().defined().stream()
                .filter(relation -> database.relation(relation).size() > MANY_ROWS * (1 + 3 * large.size()))
                .filter(relation -> !large.contains(relation) && noticed.add(relation))
                .toList();
        if (!fresh.isEmpty()
                && !Collections.disjoint(fresh, onDemand(game.program(), fresh).relations())) {
            large.addAll(fresh);
            throw new LimitReached(Stop.size("a relation is large"));
        }
    }

    MagicSets onDemand(List<Rule> rules) {
        return onDemand(rules, large);
    }

    /** Demand reaches a relation only through its readers, so they are derived on demand too, unless they are wanted whole. */
    private MagicSets onDemand(List<Rule> rules, Collection<Signature> relations) {
        Set<Signature> needed = game.graph()
                .below(Stream.concat(Keywords.PLAY.stream(), game.watched().stream())
                        .toList());
        Set<Signature> wanted = new LinkedHashSet<>(game.graph().above(relations));
        wanted.retainAll(needed);
        wanted.removeAll(game.graph().below(List.of(Keywords.INIT, Keywords.ROLE)));
        wanted.removeAll(game.watched());
        wanted.removeAll(Keywords.ALL);
        return new MagicSets(
                rules.stream().filter(rule -> needed.contains(rule.relation())).toList(), wanted);
    }
}
