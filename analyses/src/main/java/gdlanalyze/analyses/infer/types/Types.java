package gdlanalyze.analyses.infer.types;

import gdlanalyze.analyses.check.Occurrence;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists that miss no reachable fluent, and no move that is legal in a reachable state that is not terminal.
 *
 * @param exact whether they hold nothing else
 * @param moves one list for each role
 */
public record Types(boolean exact, List<Struct> fluents, List<List<Struct>> moves) {
    /** The grounding's lists, less what verification has ruled out. */
    public static Types of(GroundGame game, Optional<Occurrence> occurrence) {
        List<Struct> fluents = new ArrayList<>(game.constantFluents());
        for (int fluent = 0; fluent < game.fluents().size(); fluent++) {
            if (occurrence.isEmpty() || occurrence.get().fluents().get(fluent)) {
                fluents.add(game.fluents().get(fluent).term());
            }
        }
        List<List<Struct>> moves = Stream.<List<Struct>>generate(ArrayList::new)
                .limit(game.roles())
                .toList();
        for (int move = 0; move < game.moves().size(); move++) {
            if (occurrence.isEmpty() || occurrence.get().moves().get(move)) {
                moves.get(game.moves().get(move).role())
                        .add(game.moves().get(move).term());
            }
        }
        return new Types(
                occurrence.map(Occurrence::exact).orElse(false),
                TermOrder.sorted(fluents),
                moves.stream().map(List::copyOf).toList());
    }

    /** The fluents and moves as atoms of {@code true} and {@code does}. */
    public Stream<Struct> atoms(List<Struct> roles) {
        return Stream.concat(
                fluents.stream().map(fluent -> Keywords.atom(Keywords.TRUE, fluent)),
                IntStream.range(0, roles.size())
                        .boxed()
                        .flatMap(role -> moves.get(role).stream()
                                .map(move -> Keywords.atom(Keywords.DOES, roles.get(role), move))));
    }
}
