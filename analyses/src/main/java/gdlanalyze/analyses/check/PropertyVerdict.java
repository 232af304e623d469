package gdlanalyze.analyses.check;

import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Game;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The verdict on one property, for one role where the property is about a role. */
public record PropertyVerdict(Property property, OptionalInt role, Verdict verdict) {
    /** One for each property, and for winnability one for each player. */
    static List<PropertyVerdict> all(Game game, BiFunction<Property, OptionalInt, Verdict> verdicts) {
        return Stream.of(Property.values())
                .flatMap(property -> (property.violations().isEmpty()
                                ? IntStream.range(0, game.roles().size())
                                        .filter(game::isPlayer)
                                        .mapToObj(OptionalInt::of)
                                : Stream.of(OptionalInt.empty()))
                        .map(role -> new PropertyVerdict(property, role, verdicts.apply(property, role))))
                .toList();
    }

    public static List<PropertyVerdict> allUnknown(Game game, Stop reason) {
        return all(game, (property, role) -> new Verdict.Unknown(reason));
    }
}
