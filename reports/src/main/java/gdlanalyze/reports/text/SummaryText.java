package gdlanalyze.reports.text;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.explicit.Simulation;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.Digest;
import gdlanalyze.reports.api.Reasons;
import java.util.List;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.function.Function;

/** The sections of a game's report that are not findings. */
final class SummaryText {
    private static final int VALUE_COLUMN = 14;

    private final Page page;
    private final GameReport game;
    private final Spelling spelling;

    private final boolean verbose;

    SummaryText(Page page, GameReport game, boolean verbose) {
        this.verbose = verbose;
        this.page = page;
        this.game = game;
        this.spelling = game.spelling();
    }

    /** Writes what the report has. Types are listed in full if they are all that it has. */
    void write() {
        page.add(Page.Style.BOLD, game.path()).end();
        label("roles").flow(spelling.of(game.roles()));
        game.grounding().ifPresent(attempt -> line("grounding", attempt, SummaryText::grounding));
        game.stateSpace().ifPresent(space -> label("states").wrap(space(space)));
        game.types().ifPresent(attempt -> line("types", attempt, SummaryText::types));
        game.simulation().ifPresent(attempt -> line("random play", attempt, this::simulation));
        game.replay()
                .ifPresent(attempt -> line(
                        "replay", attempt, replay -> Page.count(replay.play().length(), "move")));
        Digest digest = new Digest(game);
        boolean brief = !game.properties().isEmpty();
        digest.parts(brief).stream()
                .flatMap(part -> part.rows().stream())
                .forEach(row -> label(row.label()).wrap(row.text()));
        page.end();
        verdicts();
        if (game.properties().isEmpty()) {
            game.types().flatMap(Attempt::result).ifPresent(this::listTypes);
        }
        game.replay().flatMap(Attempt::result).ifPresent(this::listStates);
    }

    private Page label(String name) {
        return page.add(Page.Style.DIM, "  " + name).tab(VALUE_COLUMN);
    }

    private <T> void line(String name, Attempt<T> attempt, Function<T, String> summary) {
        label(name)
                .wrap(attempt.result()
                        .map(summary)
                        .orElseGet(() ->
                                "unknown: stopped because " + attempt.failure().orElseThrow()));
    }

    private static String grounding(GameReport.Grounding grounding) {
        return Page.count(grounding.fluents(), "fluent") + ", " + Page.count(grounding.moves(), "move") + ", "
                + Page.count(grounding.rules(), "rule");
    }

    private static String space(StateSpace space) {
        if (!space.complete()) {
            return space.states() == 0
                    ? "not searched: " + space.stopped().orElseThrow()
                    : "at least " + Page.count(space.states());
        }
        String length = space.longestPlay().isPresent()
                ? "the longest play has " + Page.count(space.longestPlay().getAsInt(), "move")
                : "some plays never end";
        return Page.count(space.states()) + " reachable, " + Page.count(space.terminalStates()) + " of them terminal; "
                + length;
    }

    private static String types(Types types) {
        long moves = types.moves().stream().mapToLong(List::size).sum();
        return (types.exact() ? "exactly " : "at most ")
                + Page.count(types.fluents().size(), "fluent") + " and " + Page.count(moves, "move") + " occur";
    }

    private String simulation(Simulation simulation) {
        StringJoiner text = new StringJoiner("; ");
        text.add(Page.count(simulation.plays(), "play")
                + simulation
                        .lengths()
                        .map(l -> " of " + l.shortest() + (l.shortest() == l.longest() ? "" : " to " + l.longest())
                                + " moves, " + Page.decimal(l.mean()) + " on average")
                        .orElse(" ended"));
        if (simulation.deadlocks() > 0) {
            text.add(Page.count(simulation.deadlocks(), "deadlock")
                    + (game.properties().isEmpty() ? ", of which 'verify' shows one" : ""));
        }
        if (simulation.abandoned() > 0) {
            text.add(Page.count(simulation.abandoned()) + " given up as too long");
        }
        for (int role = 0; role < game.roles().size() && simulation.states() > 0; role++) {
            OptionalDouble score = simulation.meanScores().get(role);
            long scored = simulation.spread().scores().get(role).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            String among = scored < simulation.plays()
                    ? " in the " + Page.count(scored, "play") + " with one score for it"
                    : "";
            text.add(role(role) + " has "
                    + Page.decimal(simulation.branching().get(role)) + " moves"
                    + (score.isPresent() ? " and scores " + Page.decimal(score.getAsDouble()) + among : ""));
        }
        if (game.properties().isEmpty()) {
            text.add(Page.count(simulation.statesPerSecond()) + " states a second"
                    + (simulation.onCircuit() ? "" : ", without a circuit"));
        }
        return text.toString();
    }

    private record Judged(String name, Page.Style style, Verdict verdict, String reason) {}

    private void verdicts() {
        Reasons reasons = new Reasons(game);
        table(game.properties().stream()
                .map(one -> new Judged(name(one), style(one), one.verdict(), reasons.of(one)))
                .toList());
        table(game.claims().stream()
                .map(claim -> new Judged(
                        claim.title(),
                        claim.verdict() instanceof Verdict.Decided decided
                                ? decided.holds() ? Page.Style.GREEN : Page.Style.RED
                                : Page.Style.YELLOW,
                        claim.verdict(),
                        reasons.of(claim)))
                .toList());
    }

    private void table(List<Judged> rows) {
        int column =
                4 + rows.stream().mapToInt(row -> row.name().length()).max().orElse(0);

        for (Judged row : rows) {
            page.add("  " + row.name())
                    .tab(column)
                    .add(row.style(), row.verdict().id())
                    .tab(column + 10)
                    .wrap(row.reason());
            if (verbose) {
                page.tab(column + 10).wrap("method: " + Reasons.method(row.verdict()));
            }
        }
        if (!rows.isEmpty()) {
            page.end();
        }
    }

    private String name(PropertyVerdict claim) {
        return claim.property().id()
                + (claim.role().isPresent() ? " " + role(claim.role().getAsInt()) : "");
    }

    private static Page.Style style(PropertyVerdict claim) {
        if (!(claim.verdict() instanceof Verdict.Decided decided)) {
            return Page.Style.YELLOW;
        }
        // Most good games lack these two, so that is no cause for alarm.
        boolean optional = claim.property() == Property.STRONG_WINNABILITY || claim.property() == Property.MONOTONICITY;
        return decided.holds() ? Page.Style.GREEN : optional ? Page.Style.PLAIN : Page.Style.RED;
    }

    private void listTypes(Types types) {
        page.add(Page.Style.BOLD, "  fluents").end().tab(4).flow(spelling.of(types.fluents()));
        for (int role = 0; role < game.roles().size(); role++) {
            page.add(Page.Style.BOLD, "  moves of " + role(role))
                    .end()
                    .tab(4)
                    .flow(spelling.of(types.moves().get(role)));
        }
        page.end();
    }

    private void listStates(GameReport.Replay replay) {
        for (int step = 0; step < replay.positions().size(); step++) {
            Position position = replay.positions().get(step);
            page.add(Page.Style.BOLD, "state " + step + (position.terminal() ? ", terminal" : ""))
                    .end();
            label("true").flow(spelling.of(position.fluents()));
            for (int role = 0; role < game.roles().size(); role++) {
                if (!position.terminal()) {
                    ofRole("legal", role, position.legal().get(role));
                }
                if (position.terminal() || !position.goals().get(role).isEmpty()) {
                    ofRole("goal", role, position.goals().get(role));
                }
            }
            for (int role = 0;
                    step < replay.play().length() && role < game.roles().size();
                    role++) {
                ofRole("does", role, List.of(replay.play().moves().get(step).get(role)));
            }
            page.end();
        }
    }

    private void ofRole(String name, int role, List<Struct> terms) {
        if (terms.size() != 1 || !spelling.isIdle(terms.get(0))) {
            label(name).add(role(role) + ": ").flow(terms.isEmpty() ? List.of("none") : spelling.of(terms));
        }
    }

    private String role(int role) {
        return spelling.of(game.roles().get(role));
    }
}
