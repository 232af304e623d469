package gdlanalyze.samples;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Writes small safe Datalog programs at random, in the syntax of Prolog, with a finite model. */
public final class RandomPrograms {
    /** The relations, of which {@code pN} has {@code 1 + N % 2} arguments. */
    public static final int RELATIONS = 5;

    private static final List<String> CONSTANTS = List.of("a", "b", "1", "f(a)");
    private static final List<String> VARIABLES = List.of("X", "Y", "Z");

    private final Random random;
    private final boolean stratified;

    private RandomPrograms(long seed, boolean stratified) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.stratified = stratified;
    }

    /** A program that may recurse through negation. */
    public static String any(long seed) {
        return new RandomPrograms(seed, false).program();
    }

    public static String stratified(long seed) {
        return new RandomPrograms(seed, true).program();
    }

    private String program() {
        StringBuilder text = new StringBuilder();
        for (int fact = 0; fact < 10; fact++) {
            text.append(atom(
                            random.nextInt(3) == 0 ? random.nextInt(RELATIONS) : random.nextInt(2),
                            () -> pick(CONSTANTS)))
                    .append(".\n");
        }
        for (int rule = 0; rule < 9; rule++) {
            text.append(rule(random.nextInt(RELATIONS))).append(".\n");
        }
        return text.toString();
    }

    private String rule(int head) {
        // The strata are p0 and p1, then p2 and p3, then p4.
        int lower = head / 2 * 2;
        List<String> bound = new ArrayList<>(List.of(pick(CONSTANTS)));
        StringJoiner body = new StringJoiner(", ");
        for (int i = random.nextInt(3); i >= 0; i--) {
            body.add(atom(random.nextInt(stratified ? Math.min(RELATIONS, lower + 2) : RELATIONS), () -> {
                if (random.nextInt(8) == 0) {
                    return pick(CONSTANTS);
                }
                String variable = pick(VARIABLES);
                bound.addAll(List.of(variable, variable));
                return random.nextInt(10) == 0 ? "f(" + variable + ")" : variable;
            }));
        }
        for (int i = random.nextInt(3); i > 0 && (lower > 0 || !stratified); i--) {
            body.add("not " + atom(random.nextInt(stratified ? lower : RELATIONS), () -> pick(bound)));
        }
        if (random.nextInt(4) == 0) {
            body.add(pick(bound) + " \\= " + pick(bound));
        }
        return atom(head, () -> pick(bound)) + " :- " + body;
    }

    private static String atom(int relation, Supplier<String> argument) {
        return "p" + relation + "(" + argument.get() + (relation % 2 == 1 ? "," + argument.get() : "") + ")";
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
