package gdlanalyze.datalog.gdl.ground;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.engine.GroundProgram;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.datalog.wellfounded.Valuation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Says of each rule of a game's program, by its position there, in which states and moves it fires. */
public final class Firings {
    // The instances are kept only while that costs little beside the ground game.
    private static final int MAX_KEPT = 3_000_000;

    private final BitSet dead = new BitSet();
    private final boolean listed;
    private final Map<Integer, List<int[]>> instances = new HashMap<>();
    private final Supplier<Map<Integer, List<int[]>>> listing;

    Firings(GroundProgram program, Valuation values, int[] numbers, Set<Span> deadRules, Set<Span> tracked) {
        deadRules.forEach(label -> dead.set(label.endLine()));
        this.listed = program.rules().count() <= MAX_KEPT;
        this.listing = !listed ? Map::of : () -> list(program, values, numbers, tracked);
    }

    /** For ground rules that were not made from one program. */
    public Firings() {
        this.listed = false;
        this.listing = Map::of;
    }

    /** The rule with its position in place of its origin, so that the branches of one {@code or} can be told apart. */
    static Rule labelled(Rule rule, int position) {
        return new Rule(rule.head(), rule.body(), new Span(0, 0, position, 0));
    }

    /** Whether the grounding alone shows that the rule fires in no reachable state. */
    public boolean isDead(int rule) {
        return dead.get(rule);
    }

    /** Whether the game is small enough for {@link #conditions} to be known. */
    public boolean isListed() {
        return listed;
    }

    /** Conjunctions of ground literals, of which one holds whenever the rule fires; empty if that is not known. */
    public Optional<List<int[]>> conditions(int rule) {
        if (instances.isEmpty()) {
            instances.put(-1, List.of());
            instances.putAll(listing.get());
        }
        return Optional.ofNullable(instances.get(rule));
    }

    private static Map<Integer, List<int[]>> list(
            GroundProgram program, Valuation values, int[] numbers, Set<Span> tracked) {
        Map<Integer, List<int[]>> found = new HashMap<>();
        GroundRules all = program.rules();
        for (int s = 0; s < program.sources().size(); s++) {
            Rule source = program.sources().get(s);
            if (source.relation().isGenerated() || !tracked.contains(source.origin())) {
                continue;
            }
            List<int[]> bodies = found.computeIfAbsent(source.origin().endLine(), unused -> new ArrayList<>());
            for (int rule = program.sourceStarts()[s]; rule < program.sourceStarts()[s + 1]; rule++) {
                if (!values.refutesBody(all, rule)) {
                    bodies.add(body(all, rule, numbers));
                }
            }
        }
        return found;
    }

    /** A literal that the ground game has no atom for is left out, which only makes the condition weaker. */
    private static int[] body(GroundRules all, int rule, int[] numbers) {
        IntArrayList body = new IntArrayList();
        for (int at = all.starts()[rule]; at < all.starts()[rule + 1]; at++) {
            int atom = numbers[GroundRules.atomOf(all.literals()[at])];
            if (atom >= 0) {
                body.add(
                        GroundRules.isNegative(all.literals()[at])
                                ? GroundRules.negative(atom)
                                : GroundRules.positive(atom));
            }
        }
        return body.toArray();
    }
}
