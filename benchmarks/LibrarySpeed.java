import gdlanalyze.api.CompactMachine;
import gdlanalyze.api.CompactState;
import gdlanalyze.api.Deadline;
import gdlanalyze.api.GdlGame;
import gdlanalyze.api.Playouts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Prints the states a second of the library on one thread: in batches of playouts, and step by step. Arguments: GAME SECONDS. */
public final class LibrarySpeed {
    public static void main(String[] arguments) throws Exception {
        GdlGame game = GdlGame.parse(Files.readString(Path.of(arguments[0])));
        CompactMachine machine = game.prepare(Deadline.none()).newMachine(1);
        CompactState start = machine.initialState();
        SplittableRandom random = new SplittableRandom(1);
        double seconds = Double.parseDouble(arguments[1]);
        long batches = rate(seconds, () -> {
            Playouts played = machine.playOut(Collections.nCopies(4096, start));
            return IntStream.range(0, played.count()).map(played::length).sum();
        });
        long steps = rate(seconds / 3, () -> {
            long length = 0;
            for (CompactState state = start; !machine.isTerminal(state); length++) {
                int[] joint = new int[game.roles().size()];
                for (int role = 0; role < joint.length; role++) {
                    int[] legal = machine.legalMoves(state, role);
                    joint[role] = legal[random.nextInt(legal.length)];
                }
                state = machine.next(state, joint);
            }
            return length;
        });
        System.out.println(batches + " " + steps);
    }

    private static long rate(double seconds, LongSupplier play) {
        long start = System.nanoTime();
        long states = 0;
        while (System.nanoTime() - start < seconds * 1e9) {
            states += play.getAsLong();
        }
        return (long) (states * 1e9 / (System.nanoTime() - start));
    }
}
