package gdlanalyze.samples;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Writes small valid games at random, for property tests. They have recursion, negation, nested connectives and frame
 * rules, and any of them may deadlock, loop or lack a goal.
 */
public final class RandomGames {
    private static final List<String> PLACES = List.of("a", "b", "c");
    private static final int DERIVED = 3;

    private final Random random;
    private final StringBuilder text = new StringBuilder();
    private final List<String> roles;

    private RandomGames(long seed) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.roles = List.of("white", "black").subList(0, 1 + random.nextInt(2));
    }

    public static String generate(long seed) {
        RandomGames game = new RandomGames(seed);
        game.setUp();
        game.derivedRelations();
        game.moves();
        game.effects();
        game.ending();
        return game.text.toString();
    }

    private void setUp() {
        roles.forEach(role -> line("(role " + role + ")"));
        line("(succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (link a b)");
        for (String place : PLACES) {
            line("(place " + place + ") (link " + place + " " + pick(PLACES) + ")");
            maybe(2, "(init (on " + place + "))");
            maybe(3, "(init (lit " + place + "))");
        }
        line("(init (at " + pick(PLACES) + ")) (init (turn white))");
        maybe(2, "(init flag)");
        if (random.nextInt(3) == 0) {
            line("(<= (base (on ?x)) (place ?x)) (<= (base (at ?x)) (place ?x)) (<= (base (turn ?r)) (role ?r))");
            line("(<= (base (lit ?x)) (place ?x)) (base (clock 0)) (<= (base (clock ?n)) (succ ?m ?n))");
            maybe(2, "(base flag)");
            line("(<= (input ?r (poke ?x)) (role ?r) (place ?x)) (<= (input ?r pass) (role ?r))");
            line("(<= (input ?r (go ?x ?y)) (role ?r) " + pick(List.of("(link ?y ?x)", "(place ?x) (place ?y)")) + ")");
        }
    }

    private void derivedRelations() {
        for (int level = 0; level < DERIVED; level++) {
            String name = "d" + level;
            line("(<= (" + name + " ?x) (place ?x) " + conditions(List.of("?x"), level) + ")");
            maybe(
                    2,
                    "(<= (" + name + " ?x) (link ?y ?x) (" + name + " ?y) " + conditions(List.of("?x", "?y"), level)
                            + ")");
        }
    }

    private void moves() {
        String mover = pick(List.of("(true (turn ?r))", "(role ?r)"));
        line("(<= (legal ?r (poke ?x)) " + mover + " (place ?x) " + conditions(List.of("?x"), DERIVED) + ")");
        line("(<= (legal ?r (go ?x ?y)) " + mover + " (true (at ?x)) (link ?x ?y) "
                + condition(List.of("?x", "?y"), DERIVED, 1) + ")");
        line("(<= (able ?r) (legal ?r (poke ?x)))");
        line("(<= (legal ?r pass) (role ?r) "
                + pick(List.of("", "(not (able ?r))", "(not (true (turn ?r)))", "(not (able ?r))")) + ")");
    }

    private void effects() {
        line("(<= (poked ?x) (does ?r (poke ?x))) (<= moved (does ?r (go ?x ?y)))");
        line("(<= (next (at ?y)) (does ?r (go ?x ?y))) (<= (next (at ?x)) (true (at ?x)) (not moved))");
        line("(<= (next (turn ?r)) (role ?r) " + (roles.size() == 1 ? "" : "(not (true (turn ?r)))") + ")");
        for (String fluent : List.of("(on ?x)", "(lit ?x)")) {
            maybe(
                    1 + random.nextInt(2),
                    "(<= (next " + fluent + ") (poked ?x) " + conditions(List.of("?x"), DERIVED) + ")");
            line("(<= (next " + fluent + ") (true " + fluent + ") "
                    + pick(List.of(
                            "",
                            "(not (poked ?x))",
                            "(or (does ?r pass) (and (does ?r (poke ?y)) (distinct ?x ?y)) moved)",
                            "(does white ?m) (distinct ?m (poke ?x))",
                            conditions(List.of("?x"), DERIVED)))
                    + ")");
        }
        line("(<= (next flag) " + conditions(List.of(), DERIVED) + ")");
        if (random.nextBoolean()) {
            line("(init (clock 0)) (<= (next (clock ?n)) (true (clock ?m)) (succ ?m ?n))");
            line("(<= terminal (true (clock 4)) " + (random.nextInt(4) == 0 ? condition(List.of(), DERIVED, 0) : "")
                    + ")");
        }
    }

    private void ending() {
        line("(<= terminal " + conditions(List.of(), DERIVED) + " " + condition(List.of(), DERIVED, 0)
                + " (not (true (at " + pick(PLACES) + "))))");
        for (String role : roles) {
            String won = condition(List.of(), DERIVED, 1);
            line("(<= (goal " + role + " 100) " + won + ")");
            String lost = random.nextInt(4) == 0 ? condition(List.of(), DERIVED, 1) : "(not " + won + ")";
            line("(<= (goal " + role + " " + (random.nextInt(12) == 0 ? "101" : "0") + ") " + lost + ")");
        }
    }

    private String conditions(List<String> variables, int level) {
        return condition(variables, level, 2) + (random.nextInt(3) == 0 ? " " + condition(variables, level, 1) : "");
    }

    /** A condition on bound variables that reads derived relations below {@code level} only. */
    private String condition(List<String> variables, int level, int depth) {
        String place = variables.isEmpty() || random.nextInt(4) == 0 ? pick(PLACES) : pick(variables);
        return switch (random.nextInt(depth == 0 ? 6 : 10)) {
            case 0 -> "(true (on " + place + "))";
            case 1 -> "(true (lit " + place + "))";
            case 2 -> "(true (at " + place + "))";
            case 3 -> random.nextBoolean() ? "(true flag)" : "(distinct " + place + " " + pick(PLACES) + ")";
            case 4, 5 -> level == 0 ? "(true (on " + place + "))" : "(d" + random.nextInt(level) + " " + place + ")";
            case 6, 7 -> "(not " + condition(variables, level, depth - 1) + ")";
            default ->
                "(" + pick(List.of("or", "or", "and")) + " " + condition(variables, level, depth - 1) + " "
                        + condition(variables, level, depth - 1) + ")";
        };
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }

    private void maybe(int oneIn, String rule) {
        if (random.nextInt(oneIn) == 0) {
            line(rule);
        }
    }

    private void line(String rules) {
        text.append(rules).append('\n');
    }
}
