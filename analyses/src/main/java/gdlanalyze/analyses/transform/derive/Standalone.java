package gdlanalyze.analyses.transform.derive;

import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.decompose.Split;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.Standard;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** One sub-game as a game of its own. The other sub-games stay as they start, and it also ends when a role has no move left in it. */
public final class Standalone {
    private final Split split;
    private final Circuit circuit;
    private final List<Struct> roles;
    private final FreshNames fresh;
    private final Aig gates;
    private final Map<Integer, Struct> atoms = new HashMap<>();
    private final List<SourceRule> rules = new ArrayList<>();

    private Standalone(Game game, Split split) {
        this.split = split;
        this.circuit = split.circuit();
        this.roles = game.roles();
        this.fresh = new FreshNames(game.sheet().rules());
        this.gates = new Aig(circuit.fluents() + circuit.moves());
    }

    /** The rules. Whether they make a sound game is for the caller to verify. */
    public static List<SourceRule> of(Game game, Split split, int part, Budget budget) {
        return Standard.withKeywords(new Standalone(game, split).build(part, budget), game);
    }

    private List<SourceRule> build(int part, Budget budget) {
        BitSet kept = (BitSet) split.shared().clone();
        kept.or(split.parts().get(part));
        Map<Integer, List<Integer>> moves = moves(part);
        int fluents = circuit.fluents();
        IntUnaryOperator copy = circuit.gates()
                .unrollInto(
                        gates,
                        input -> (input < fluents ? kept.get(input) : moves.containsKey(input - fluents))
                                ? gates.input(input)
                                : input < fluents
                                                && circuit.game()
                                                        .fluents()
                                                        .get(input)
                                                        .initial()
                                        ? Aig.TRUE
                                        : Aig.FALSE,
                        budget);
        roles.forEach(role -> define(Keywords.atom(Keywords.ROLE, role), Aig.TRUE));
        kept.stream().forEach(f -> {
            GroundGame.Fluent fluent = circuit.game().fluents().get(f);
            define(Keywords.atom(Keywords.INIT, fluent.term()), fluent.initial() ? Aig.TRUE : Aig.FALSE);
            define(Keywords.atom(Keywords.NEXT, fluent.term()), copy.applyAsInt(circuit.next()[f]));
        });
        int[] stuck = new int[roles.size()];
        Arrays.fill(stuck, Aig.TRUE);
        moves.forEach((move, alike) -> {
            int legal = gates.or(alike.stream()
                    .mapToInt(one -> copy.applyAsInt(circuit.legal()[one]))
                    .toArray());
            define(
                    Keywords.atom(
                            Keywords.LEGAL,
                            roles.get(circuit.roleOf(move)),
                            circuit.game().moves().get(move).term()),
                    legal);
            stuck[circuit.roleOf(move)] = gates.and(stuck[circuit.roleOf(move)], Aig.not(legal));
        });
        define(Keywords.atom(Keywords.TERMINAL), gates.or(gates.or(stuck), copy.applyAsInt(circuit.terminal())));
        IntStream.range(0, circuit.goals().length)
                .forEach(goal -> define(
                        Keywords.atom(
                                Keywords.GOAL,
                                roles.get(circuit.game().goals().get(goal).role()),
                                circuit.game().goals().get(goal).value()),
                        copy.applyAsInt(circuit.goals()[goal])));
        return rules;
    }

    /** One move for each class, with all that it stands for. Where a move picks its sub-game, those of the others are left out. */
    private Map<Integer, List<Integer>> moves(int part) {
        Map<Integer, List<Integer>> moves = new LinkedHashMap<>();
        for (int role = 0; role < roles.size(); role++) {
            split.movesByClass(part, role).forEach((kind, alike) -> {
                if (kind != Split.IDLE) {
                    moves.put(alike.get(0), alike);
                } else {
                    alike.stream()
                            .filter(move -> split.isIdle(move) || split.kind() == Decomposition.Kind.PARALLEL)
                            .forEach(move -> moves.put(move, List.of(move)));
                }
            });
        }
        return moves;
    }

    private void define(Struct head, int literal) {
        if (literal != Aig.FALSE) {
            rules.add(SourceRule.generated(
                    Span.START,
                    head,
                    literal == Aig.TRUE ? new Struct[0] : new Struct[] {condition(literal, head.name() + "_part")}));
        }
    }

    /** A gate is named after the keyword that first needs it. */
    private Struct condition(int literal, String stem) {
        int node = Aig.node(literal);
        Struct atom = atoms.get(node);
        if (atom == null) {
            int move = node - 1 - circuit.fluents();
            atom = !gates.isLeaf(node)
                    ? fresh.atom(stem, List.of())
                    : move < 0
                            ? Keywords.atom(
                                    Keywords.TRUE,
                                    circuit.game().fluents().get(node - 1).term())
                            : Keywords.atom(
                                    Keywords.DOES,
                                    roles.get(circuit.roleOf(move)),
                                    circuit.game().moves().get(move).term());
            atoms.put(node, atom);
            if (!gates.isLeaf(node)) {
                rules.add(SourceRule.generated(
                        Span.START,
                        atom,
                        Arrays.stream(gates.operands(node))
                                .mapToObj(operand -> condition(operand, stem))
                                .toArray(Struct[]::new)));
            }
        }
        return Aig.isNegated(literal) ? Struct.of("not", atom) : atom;
    }
}
