package gdlanalyze.analyses.session;

import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.play.match.Clocks;
import gdlanalyze.analyses.play.match.Match;
import gdlanalyze.analyses.play.match.Player;
import gdlanalyze.analyses.play.match.RandomPlayer;
import gdlanalyze.analyses.play.match.Referee;
import gdlanalyze.analyses.play.match.SearchPlayer;
import gdlanalyze.analyses.play.match.Standings;
import gdlanalyze.analyses.play.search.Aid;
import gdlanalyze.analyses.play.search.Knowledge;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Plays matches of one valid game among some entrants, who take the roles in rotation. */
public record Tournament(Analysis analysis, List<Entrant> entrants, Clocks clocks) {
    /** Who plays. */
    public sealed interface Entrant {
        String name();
    }

    public record AtRandom(String name) implements Entrant {}

    /** With no aids, this is plain UCT. */
    public record Searching(String name, Set<Aid> aids) implements Entrant {}

    /** A player in another program. It can take only one role at a time. */
    public record Outside(String name, Function<Game, Player> player) implements Entrant {}

    /**
     * The report with the standings. {@code played} hears of each match as it ends, and {@code trouble} of what went wrong in a player.
     *
     * @throws Refusal if the entrants do not suit the game, or one does not start
     */
    public GameReport report(int count, Consumer<Match> played, Consumer<String> trouble) {
        GameReport report = analysis.brief();
        return analysis.loaded()
                .game()
                .map(game -> report.with(play(game, count, played, trouble)))
                .orElse(report);
    }

    private Standings play(Game game, int count, Consumer<Match> played, Consumer<String> trouble) {
        int[] roles =
                IntStream.range(0, game.roles().size()).filter(game::isPlayer).toArray();
        requireSuited(game, roles.length);
        Set<Aid> aids = EnumSet.noneOf(Aid.class);
        entrants.forEach(entrant -> aids.addAll(entrant instanceof Searching searching ? searching.aids() : Set.of()));
        Lazy<Knowledge> known = new Lazy<>(() -> Preparation.of(
                clocks instanceof Clocks.Timed timed
                        ? analysis.within(timed.thinking(timed.start()))
                        : analysis.afresh(),
                aids));
        // An entrant with several roles in one match has a player for each, and keeps them for the next match.
        Map<Integer, Player> players = new HashMap<>();
        List<Match> matches = new ArrayList<>();
        Consumer<String> progress = move ->
                analysis.context().progress().accept("match " + (matches.size() + 1) + " of " + count + ", " + move);
        try (Referee referee = new Referee(game, clocks, analysis.settings().seed(), progress)) {
            while (matches.size() < count) {
                Map<Integer, Referee.Seat> seats = new TreeMap<>();
                for (int seat = 0; seat < roles.length; seat++) {
                    int entrant = (matches.size() + seat) % entrants.size();
                    Player player = players.computeIfAbsent(
                            seat - seat % entrants.size() + entrant,
                            number -> player(entrants.get(entrant), known, number, trouble));
                    seats.put(
                            roles[seat],
                            new Referee.Seat(entrant, entrants.get(entrant).name(), player));
                }
                matches.add(referee.run(seats));
                played.accept(matches.get(matches.size() - 1));
            }
        } finally {
            players.values().forEach(Player::close);
        }
        return new Standings(entrants.stream().map(Entrant::name).toList(), List.copyOf(matches));
    }

    private void requireSuited(Game game, int roles) {
        if (roles == 0) {
            throw new Refusal("the game has no role for a player");
        }
        if (entrants.stream().anyMatch(Outside.class::isInstance) && entrants.size() < roles) {
            throw new Refusal("the game has " + roles
                    + " players; name that many, since one at HOST:PORT can take only one role at a time");
        }
        if (game.defines(Keywords.SEES) && !entrants.stream().allMatch(AtRandom.class::isInstance)) {
            throw new Refusal("the game hides information, and only 'random' plays without seeing the whole state");
        }
        analysis.doubt().ifPresent(doubt -> {
            throw new Refusal("no match was played, because " + doubt);
        });
    }

    private Player player(Entrant entrant, Supplier<Knowledge> known, int number, Consumer<String> trouble) {
        long seed = analysis.settings().seed() * 1009 + number;
        if (entrant instanceof Searching searching) {
            return new SearchPlayer(
                    known.get(),
                    searching.aids(),
                    clocks,
                    analysis.context().workers().jobs(),
                    seed,
                    problem -> trouble.accept(entrant.name() + ": " + problem));
        }
        return entrant instanceof Outside outside
                ? outside.player().apply(analysis.loaded().game().orElseThrow())
                : new RandomPlayer(known.get().game(), seed);
    }
}
