package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.check.symbolic.Argument;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Game;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The verdict on one property, for one role where the property is about a role. */
public record Claim(Property property, OptionalInt role, Verdict verdict) {
    /** A claim for each property, and for winnability one for each player. */
    static List<Claim> all(Game game, BiFunction<Property, OptionalInt, Verdict> verdicts) {
        return Stream.of(Property.values())
                .flatMap(property -> (property.violations().isEmpty()
                                ? IntStream.range(0, game.roles().size())
                                        .filter(game::isPlayer)
                                        .mapToObj(OptionalInt::of)
                                : Stream.of(OptionalInt.empty()))
                        .map(role -> new Claim(property, role, verdicts.apply(property, role))))
                .toList();
    }

    public static List<Claim> allUnknown(Game game, Stop reason) {
        return all(game, (property, role) -> new Unknown(reason));
    }

    /** {@code holds} and {@code violated} are certain. */
    public sealed interface Verdict {
        /** The name in reports. */
        default String id() {
            return this instanceof Decided decided ? decided.holds() ? "holds" : "violated" : "unknown";
        }
    }

    /** The property holds, or is violated, with the play that shows it where the property has one, or the solver's proofs. */
    public record Decided(
            boolean holds, Method method, Optional<WitnessValidator.Witness> witness, List<Argument> arguments)
            implements Verdict {
        Decided(boolean holds, Method method, Optional<WitnessValidator.Witness> witness) {
            this(holds, method, witness, List.of());
        }
    }

    /** The reason says what was tried, and how far. */
    public record Unknown(Stop stop) implements Verdict {
        public String reason() {
            return stop.reason();
        }
    }
}
