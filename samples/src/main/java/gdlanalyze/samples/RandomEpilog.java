package gdlanalyze.samples;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes small Epilog games at random, for property tests. As a student's might, their conditions come in any order, and meet
 * variables that have no value yet. Some have no translation to GDL.
 */
public final class RandomEpilog {
    private static final List<String> VARIABLES = List.of("X", "Y", "Z");
    private static final List<String> CONSTANTS = List.of("0", "1", "2", "3");
    private static final int VIEWS = 4;

    private final Random random;
    private final StringBuilder text = new StringBuilder();

    private RandomEpilog(long seed) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
    }

    public static String generate(long seed) {
        RandomEpilog game = new RandomEpilog(seed);
        game.setUp();
        IntStream.range(0, VIEWS).forEach(game::view);
        game.actions();
        game.line("terminal :- clock(3)");
        game.line("terminal :- flag & " + game.conditions(VIEWS, 1));
        game.line("goal(R,100) :- " + game.pick(List.of("", "~control(R) & ")) + game.conditions(VIEWS, 1));
        game.line("goal(white,X) :- on(X) & " + game.conditions(VIEWS, 1));
        return game.text.toString();
    }

    private void setUp() {
        line("role(white) role(black) other(white,black) other(black,white) init(control(white)) init(clock(0))");
        line("succ(0,1) succ(1,2) succ(2,3) item(0) item(1) item(2)");
        for (int i = 0; i < 2; i++) {
            line("init(on(" + pick(CONSTANTS) + ")) init(pair(" + pick(CONSTANTS) + "," + pick(CONSTANTS) + "))");
        }
        line("tick :: clock(M) & succ(M,N) ==> ~clock(M) & clock(N)");
        line("tick :: control(R) & other(R,S) ==> ~control(R) & control(S)");
    }

    private void view(int level) {
        for (int rule = random.nextInt(2); rule < 2; rule++) {
            String head = "v" + level + "(" + term() + "," + term() + ")";
            line(random.nextInt(8) == 0 ? head : head + " :- " + conditions(level, 2));
        }
        if (random.nextInt(4) == 0) {
            line("v" + level + "(X,Y) :- succ(X,Z) & " + condition(level, 1) + " & v" + level + "(Z,Y)");
        }
    }

    private void actions() {
        line("legal(put(X)) :- " + around("item(X)"));
        line("legal(move(X,Y)) :- " + around("pair(X,Y)"));
        line("legal(" + pick(List.of("flag", "tick", "on(1)")) + ")");
        line("put(X) :: tick & " + effect("X"));
        line("put(" + pick(List.of("X", "1")) + ") :: " + around("on(Y)") + " ==> " + effect("Y") + " & "
                + effect("Y"));
        line("move(X," + pick(List.of("Y", "Y", "X")) + ") :: tick & (" + around("item(Z)") + " ==> " + effect("Z")
                + ") & " + effect("X"));
        line("mark(1) :: flag");
    }

    private String around(String binder) {
        return random.nextInt(3) == 0 ? conditions(VIEWS, 1) + " & " + binder : binder + " & " + conditions(VIEWS, 1);
    }

    private String effect(String variable) {
        return pick(List.of("on(#)", "~on(#)", "pair(#,1)", "~pair(#,Y)", "mark(#)", "~flag"))
                .replace("#", variable);
    }

    private String conditions(int level, int depth) {
        return IntStream.rangeClosed(0, random.nextInt(depth + 1))
                .mapToObj(unused -> condition(level, depth))
                .collect(Collectors.joining(" & "));
    }

    /** One that calls only the views below {@code level}. */
    private String condition(int level, int depth) {
        String two = term() + "," + term();
        return switch (random.nextInt(depth == 0 ? 12 : 19)) {
            case 0, 1 -> pick(List.of("on(", "item(", "mark(")) + term() + ")";
            case 2, 3 -> pick(List.of("pair(", "succ(")) + two + ")";
            case 4, 5, 6, 7 -> (level == 0 ? "pair" : "v" + random.nextInt(level)) + "(" + two + ")";
            case 8 -> "same(" + two + ")";
            case 9 -> pick(List.of("distinct(", "leq(", "less(", "mutex(")) + two + ")";
            case 10 -> pick(List.of("plus(", "minus(", "max(", "times(")) + two + "," + term() + ")";
            case 11 ->
                "evaluate("
                        + pick(List.of("plus(#,1)", "abs(minus(#))", "box(#)")).replace("#", two) + "," + term() + ")";
            case 12, 13, 14 -> "~" + condition(level, depth - 1);
            case 15 -> "~(" + conditions(level, depth - 1) + " & " + condition(level, 0) + ")";
            case 16 -> "(" + conditions(level, depth - 1) + " | " + conditions(level, depth - 1) + ")";
            case 17 -> "exists(Z," + conditions(level, depth - 1) + ")";
            default -> "countofall(Z,item(Z) & " + conditions(level, depth - 1) + "," + term() + ")";
        };
    }

    private String term() {
        int kind = random.nextInt(24);
        return kind == 0 ? "box(" + pick(VARIABLES) + ")" : kind < 6 ? pick(CONSTANTS) : pick(VARIABLES);
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }

    private void line(String clauses) {
        text.append(clauses).append('\n');
    }
}
