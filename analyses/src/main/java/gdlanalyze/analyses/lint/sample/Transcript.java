package gdlanalyze.analyses.lint.sample;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A play with each of its states, the initial one first. */
public record Transcript(List<Playout.Step> steps) {
    /** One joint move. The first has the number 1. */
    public record Move(Transcript transcript, int number, List<Struct> gained, List<Struct> lost) {
        public Playout.Step before() {
            return transcript.steps.get(number - 1);
        }

        public Playout.Step after() {
            return transcript.steps.get(number);
        }

        public boolean keeps(Struct fluent) {
            return before().state().contains(fluent) && after().state().contains(fluent);
        }

        /** The play that ends with it. */
        public Play play() {
            return transcript.upTo(number);
        }
    }

    public int length() {
        return steps.size() - 1;
    }

    public Playout.Step last() {
        return steps.get(length());
    }

    public Play upTo(int moves) {
        return Play.of(steps.subList(0, moves).stream().map(Playout.Step::joint).toList());
    }

    public List<Move> moves() {
        List<Move> moves = new ArrayList<>();
        for (int number = 1; number < steps.size(); number++) {
            Set<Struct> before = steps.get(number - 1).state();
            Set<Struct> after = steps.get(number).state();
            moves.add(new Move(this, number, without(after, before), without(before, after)));
        }
        return moves;
    }

    private static List<Struct> without(Set<Struct> some, Set<Struct> others) {
        List<Struct> rest = new ArrayList<>(some);
        rest.removeIf(others::contains);
        return TermOrder.sorted(rest);
    }
}
