package gdlanalyze.analyses.lint.edit;

import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.OptionalInt;

/**
 * One small change to a file.
 *
 * @param rule the rule that is changed; for new rules, the one after which they go
 * @param result the changed rule, or the new ones
 */
public record Edit(Kind kind, WrittenRule rule, List<Struct> result) {
    /** What it does, with the clue that says how often that mends a slip. */
    public enum Kind {
        CONSTANT(Clue.CHANGES_CONSTANT),
        VARIABLE(Clue.CHANGES_VARIABLE),
        /** A variable for a constant, or the reverse. */
        GENERALITY(Clue.CHANGES_GENERALITY),
        SWAP(Clue.SWAPS),
        NEGATE(Clue.NEGATES),
        DROP_CONDITION(Clue.DROPS_CONDITION),
        ADD_CONDITION(Clue.ADDS_CONDITION),
        /** To an update rule of Epilog. */
        ADD_EFFECT(Clue.ADDS_RULE),
        /** Rows of a table. */
        ADD_ROWS(Clue.ADDS_ROWS),
        /** A copy of {@code rule} with other symbols. */
        ADD_COPY(Clue.ADDS_COPY),
        /** A rule of a kind that most games have. */
        ADD_RULE(Clue.ADDS_RULE),
        /** A rule that covers just the states that lack a goal, a move or an ending. */
        ADD_CASE(Clue.ADDS_CASE);

        private final Clue clue;

        Kind(Clue clue) {
            this.clue = clue;
        }

        Clue clue() {
            return clue;
        }
    }

    Edit(Kind kind, WrittenRule rule, Struct result) {
        this(kind, rule, List.of(result));
    }

    /** Whether {@code rule} stays as it is. */
    public boolean addsRules() {
        return kind.compareTo(Kind.ADD_ROWS) >= 0;
    }

    /** The position in the old file of the rule at a position in the new, unless it was added. */
    public OptionalInt oldIndex(int index) {
        int added = addsRules() ? result.size() : 0;
        return index <= rule.index()
                ? OptionalInt.of(index)
                : index > rule.index() + added ? OptionalInt.of(index - added) : OptionalInt.empty();
    }
}
