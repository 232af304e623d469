package gdlanalyze.analyses.transform.derive;

import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.Standard;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.wellfounded.GroundRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Names each atom of a ground game as an atom of GDL: as the author does where there is such a name, and otherwise as a numbered {@code part}. */
public final class Propositions {
    private final Game game;
    private final GroundGame ground;
    private final Map<Integer, Struct> names;
    private final FreshNames fresh;

    public Propositions(Game game, GroundGame ground) {
        this.game = game;
        this.ground = ground;
        this.names = ground.names().all(Integer.MAX_VALUE);
        this.fresh = new FreshNames(game.sheet().rules());
        IntStream.range(0, ground.fluents().size())
                .forEach(f -> names.put(
                        ground.fluentAtom(f),
                        Keywords.atom(Keywords.TRUE, ground.fluents().get(f).term())));
        IntStream.range(0, ground.moves().size()).forEach(m -> names.put(ground.moveAtom(m), move(Keywords.DOES, m)));
    }

    public Struct name(int atom) {
        return names.computeIfAbsent(atom, unused -> fresh.atom("part", List.of()));
    }

    public OptionalInt number(Struct atom) {
        return names.entrySet().stream()
                .filter(entry -> entry.getValue().equals(atom))
                .mapToInt(Map.Entry::getKey)
                .findFirst();
    }

    /** The body of a ground rule, each condition an atom or {@code (not atom)}. */
    public Struct[] body(int rule) {
        GroundRules rules = ground.rules();
        return Arrays.stream(rules.literals(), rules.starts()[rule], rules.starts()[rule + 1])
                .mapToObj(literal -> GroundRules.isNegative(literal)
                        ? Struct.of("not", name(GroundRules.atomOf(literal)))
                        : name(GroundRules.atomOf(literal)))
                .toArray(Struct[]::new);
    }

    Struct move(Signature keyword, int move) {
        return Keywords.atom(
                keyword,
                game.roles().get(ground.moves().get(move).role()),
                ground.moves().get(move).term());
    }

    /** A valid game without variables that plays the same. It has no percepts and no declarations. */
    public List<SourceRule> asGame() {
        List<SourceRule> rules = new ArrayList<>();
        BiConsumer<Struct, Boolean> fact =
                (atom, holds) -> rules.addAll(holds ? List.of(SourceRule.generated(Span.START, atom)) : List.of());
        game.roles().forEach(role -> fact.accept(Keywords.atom(Keywords.ROLE, role), true));
        for (Struct fluent : ground.constantFluents()) {
            fact.accept(Keywords.atom(Keywords.INIT, fluent), true);
            fact.accept(Keywords.atom(Keywords.NEXT, fluent), true);
        }
        // A keyword that is not constant has its own atom, whose rules follow.
        for (GroundGame.Fluent fluent : ground.fluents()) {
            fact.accept(Keywords.atom(Keywords.INIT, fluent.term()), fluent.initial());
            fact.accept(Keywords.atom(Keywords.NEXT, fluent.term()), fluent.next() == GroundGame.TRUE);
        }
        IntStream.range(0, ground.moves().size())
                .forEach(m -> fact.accept(
                        move(Keywords.LEGAL, m), ground.moves().get(m).legal() == GroundGame.TRUE));
        ground.goals()
                .forEach(goal -> fact.accept(
                        Keywords.atom(Keywords.GOAL, game.roles().get(goal.role()), goal.value()),
                        goal.atom() == GroundGame.TRUE));
        fact.accept(Keywords.atom(Keywords.TERMINAL), ground.terminal() == GroundGame.TRUE);
        for (int rule = 0; rule < ground.rules().count(); rule++) {
            if (ground.rules().heads()[rule] != GroundGame.TRUE) {
                rules.add(SourceRule.generated(Span.START, name(ground.rules().heads()[rule]), body(rule)));
            }
        }
        return Standard.withKeywords(rules, game);
    }
}
