package gdlanalyze.analyses.check.constraint;

import gdlanalyze.analyses.sat.cases.Event;
import java.util.List;
import java.util.stream.IntStream;

/** A number that no move raises, unless it changes an earlier layer of its {@link Ranking}. */
public sealed interface Layer {
    /** The number is how many of these hold. */
    List<Condition> conditions();

    /** A move that raises the number shows one of these. */
    List<Event> rises();

    /** A move that neither shows one of the {@link #rises()} nor lowers the number shows this. */
    Event stays();

    /** The literals of the fluents that such a move keeps. */
    IntStream kept();

    /** Conditions of which none ever becomes true. */
    record OneWay(List<Condition> conditions) implements Layer {
        @Override
        public List<Event> rises() {
            return conditions.stream()
                    .map(one -> new Event(one.anyOf(), one::rises))
                    .toList();
        }

        @Override
        public Event stays() {
            return new Event(
                    Condition.literals(conditions),
                    step -> step.logic()
                            .and(conditions.stream()
                                    .filter(one -> step.mayChange(one.anyOf()))
                                    .mapToInt(one -> step.logic().same(one.before(step), one.after(step)))
                                    .toArray()));
        }

        @Override
        public IntStream kept() {
            return conditions.stream().filter(one -> one.anyOf().length == 1).mapToInt(one -> one.anyOf()[0]);
        }
    }

    /** A number of pieces that may move about. */
    record Dwindling(Count count) implements Layer {
        @Override
        public List<Condition> conditions() {
            return count.conditions();
        }

        @Override
        public List<Event> rises() {
            return List.of(new Event(count.literals(), count::mayRise));
        }

        @Override
        public Event stays() {
            return new Event(count.literals(), count::mayStay);
        }

        @Override
        public IntStream kept() {
            return IntStream.empty();
        }
    }
}
