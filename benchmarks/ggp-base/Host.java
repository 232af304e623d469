import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.ggp.base.server.GameServer;
import org.ggp.base.util.game.Game;
import org.ggp.base.util.match.Match;
import org.ggp.base.util.statemachine.Role;

/**
 * Has ggp-base's own server referee matches of a game of two roles between two players on this machine, who take the roles in rotation. For each match it prints
 * the score of each player, and then the number of its late, illegal or missing answers. Arguments: GAME MATCHES START PLAY PORT PORT.
 */
public final class Host {
    public static void main(String[] arguments) throws Exception {
        Game game = Game.createEphemeralGame(Game.preprocessRulesheet(Files.readString(Path.of(arguments[0]))));
        int[] numbers = Arrays.stream(arguments).skip(1).mapToInt(Integer::parseInt).toArray();
        int roles = Role.computeRoles(game.getRules()).size();
        for (int played = 0; played < numbers[0]; played++) {
            int first = played % 2;
            Match match = new Match("match" + played, -1, numbers[1], numbers[2], game, "");
            List<Integer> ports = IntStream.range(0, roles).mapToObj(role -> numbers[3 + (first + role) % 2]).toList();
            GameServer server = new GameServer(match, Collections.nCopies(roles, "127.0.0.1"), ports);
            server.run();
            List<Integer> goals = server.getGoals();
            System.out.println(goals.get(first) + " " + goals.get(1 - first) + " " + faults(match, first) + " " + faults(match, 1 - first));
        }
    }

    private static long faults(Match match, int role) {
        return match.getErrorHistory().stream().filter(errors -> !errors.get(role).isEmpty()).count();
    }
}
