import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.ggp.base.util.game.Game;
import org.ggp.base.validator.BasesInputsValidator;
import org.ggp.base.validator.GameValidator;
import org.ggp.base.validator.SimulationValidator;
import org.ggp.base.validator.StaticValidator;
import org.ggp.base.validator.ValidatorException;

/** Prints for each file a line with the validators of ggp-base that accept it. */
public final class Accepted {
    public static void main(String[] files) throws Exception {
        for (String file : files) {
            Game game = Game.createEphemeralGame(Game.preprocessRulesheet(Files.readString(Path.of(file))));
            StringJoiner accepting = new StringJoiner(" ");
            for (GameValidator validator : List.of(new StaticValidator(), new BasesInputsValidator(200), new SimulationValidator(1000, 1))) {
                try {
                    validator.checkValidity(game);
                    accepting.add(validator.getClass().getSimpleName());
                } catch (ValidatorException refused) {
                    System.err.println(file + ": " + refused.getMessage());
                }
            }
            System.out.println(accepting);
        }
    }
}
