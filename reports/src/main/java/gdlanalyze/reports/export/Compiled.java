package gdlanalyze.reports.export;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.Resources;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a game's state machine as one source file. The circuit and all names go into one table of numbers, which a short
 * fixed program runs for 64 positions at once. So no method grows with the game, and no text of the game becomes code.
 */
public final class Compiled {
    // A Java string constant may have 65,535 bytes.
    private static final int LINE = 96;
    private static final int LINES_PER_CONSTANT = 600;

    /** The languages, with their templates. */
    public enum Language {
        CPP,
        JAVA
    }

    private final IntArrayList table = new IntArrayList();

    private Compiled() {}

    /** {@code steps} is the horizon of the tactics in joint moves; 0 leaves them out. */
    public static String write(Language language, Circuit circuit, List<Struct> roles, int steps) {
        Compiled compiled = new Compiled();
        compiled.fill(circuit, roles);
        String template = Resources.read(
                Compiled.class, language == Language.CPP ? "machine.cpp.template" : "Machine.java.template");
        String code = steps > 0
                ? template.replaceAll("(?m)^ *// (BEGIN|END) TACTICS\n", "")
                : template.replaceAll("(?ms)^ *// BEGIN TACTICS\n.*?// END TACTICS\n", "");
        return code.replace("@STEPS@", String.valueOf(steps)).replace("@TABLE@", compiled.constants(language));
    }

    private void fill(Circuit circuit, List<Struct> roles) {
        GroundGame game = circuit.game();
        Aig gates = circuit.gates();
        table.add(gates.nodes(), circuit.terminal());
        names(roles.stream());
        names(game.fluents().stream().map(GroundGame.Fluent::term));
        names(game.constantFluents().stream());
        names(game.moves().stream().map(GroundGame.Move::term));
        names(game.goals().stream().map(GroundGame.Goal::value));
        list(circuit.firstMove());
        list(game.goals().stream().mapToInt(GroundGame.Goal::role).toArray());
        list(game.fluents().stream()
                .mapToInt(fluent -> fluent.initial() ? 1 : 0)
                .toArray());
        list(circuit.legal());
        list(circuit.goals());
        list(circuit.next());
        BitSet ofState = gates.cone(circuit.stateOutputs(circuit.goals()));
        BitSet ofMove = gates.cone(circuit.next());
        ofMove.andNot(ofState);
        list(code(gates, ofState));
        list(code(gates, ofMove));
    }

    /** A gate is its number of operands, its node and the operands. A loop is 0, its feedback pairs as a list, and its code as a list. */
    private static int[] code(Aig gates, BitSet nodes) {
        IntArrayList code = new IntArrayList();
        int from = 0;
        for (Aig.Loop loop : gates.loops()) {
            int[] feedback = IntStream.range(loop.from(), loop.from() + loop.sources().length)
                    .filter(nodes::get)
                    .flatMap(node -> IntStream.of(node, gates.source(node)))
                    .toArray();
            if (feedback.length > 0) {
                int[] body = straight(gates, nodes, loop.from(), loop.to());
                code.add(straight(gates, nodes, from, loop.from()));
                code.add(0, feedback.length);
                code.add(feedback);
                code.add(body.length);
                code.add(body);
                from = loop.to();
            }
        }
        code.add(straight(gates, nodes, from, gates.nodes()));
        return code.toArray();
    }

    private static int[] straight(Aig gates, BitSet nodes, int from, int to) {
        return IntStream.range(from, to)
                .filter(node -> nodes.get(node) && gates.arity(node) > 0)
                .flatMap(node ->
                        IntStream.concat(IntStream.of(gates.arity(node), node), Arrays.stream(gates.operands(node))))
                .toArray();
    }

    private void names(Stream<Struct> terms) {
        List<Struct> all = terms.toList();
        table.add(all.size());
        for (Struct term : all) {
            byte[] bytes = term.toString().getBytes(StandardCharsets.UTF_8);
            list(IntStream.range(0, bytes.length).map(i -> bytes[i] & 0xFF).toArray());
        }
    }

    private void list(int[] values) {
        table.add(values.length);
        table.add(values);
    }

    /** Each number is written in base 26, lowest digit first, with its last digit as a capital. */
    private String constants(Language language) {
        StringBuilder digits = new StringBuilder();
        for (int value : table.toArray()) {
            int rest = value;
            for (; rest >= 26; rest /= 26) {
                digits.append((char) ('a' + rest % 26));
            }
            digits.append((char) ('A' + rest));
        }
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < digits.length(); at += LINE) {
            boolean first = at / LINE % LINES_PER_CONSTANT == 0;
            text.append(at == 0 ? "" : first ? ",\n" : language == Language.JAVA ? " +\n" : "\n")
                    .append("    \"")
                    .append(digits, at, Math.min(digits.length(), at + LINE))
                    .append('"');
        }
        return text.toString();
    }
}
