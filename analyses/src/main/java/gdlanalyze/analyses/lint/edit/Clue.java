package gdlanalyze.analyses.lint.edit;

/**
 * The evidence for and against an edit. A weight is what one unit of it adds to the logarithm of the odds that the edit is the right one.
 * The weights only order edits and places. {@code benchmarks/fit-clues} fits them to seeded slips.
 */
public enum Clue {

    // What the edit does

    CHANGES_CONSTANT(1.8),
    CHANGES_VARIABLE(0.9),
    CHANGES_GENERALITY(-2.5),
    SWAPS(2.8),
    NEGATES(2.6),
    DROPS_CONDITION(-2.5),
    ADDS_CONDITION(-0.1),
    ADDS_ROWS(4.7),
    ADDS_COPY(1.8),
    ADDS_RULE(3.8),
    ADDS_CASE(5.2),
    /** The logarithm of the number of edits like it. */
    ONE_OF_MANY(-0.8),
    EDITS_FACT(-1.2),
    ADDS_START(-1.6),

    // What is odd about a rule. An edit counts what it removes, less what it brings.

    /** The file has the same rule again. */
    DUPLICATE(4.9),
    /** A condition stands twice, contradicts another, repeats the head, or is a test with a fixed answer. */
    IDLE_CONDITION(5.4),
    NEGATED_TEST(4.7),
    /** A negation comes before the condition that binds one of its variables. */
    EARLY_NEGATION(3),
    NEGATED_KEYWORD(1.6),
    NEGATED_RELATION(0.9),
    /** It is a frame rule. */
    KEEPS_FLUENT(-0.8),
    /** A variable stands once. */
    LONE_VARIABLE(0.7),
    /** A condition has variables, and shares none. */
    LOOSE_CONDITION(-0.5),
    /** A variable stands twice in one term. */
    REPEATED_ARGUMENT(5.3),
    /** A variable stands at different arguments of one name. */
    CROSSED_ARGUMENTS(-0.1),
    /** Few other rules are like it but for their constants. */
    RARE_SHAPE(2.4),
    /** Few are like it but for all their names. */
    RARE_OUTLINE(4.6),
    /** Few have the same kinds of condition. */
    RARE_SKELETON(3.2),
    /** Few of its shape have the same difference between two numbers. */
    RARE_STEP(0.2),
    /** No other rule has its head, word for word. The next ones go on from there. */
    NEW_HEAD(-2.3),
    NEW_CONDITION(-0.2),
    NEW_ATOM(0.3),
    NEW_GROUND_ATOM(1.1),
    /** No other rule for its relation has the same conditions. */
    NEW_BODY(-1.8),
    /** No other rule reads this relation or fluent with this sign. */
    NEW_SIGN(1),
    /** None with such a head does. */
    NEW_DEPENDENCY(-0.4),
    /** None joins these two arguments. */
    NEW_LINK(0.5),
    /** None has a variable of this name at this argument. */
    NEW_NAME(1.2),
    /** None has this constant there. */
    NEW_VALUE(0.4),
    /** None has a lone variable there. */
    NEW_LONE_VARIABLE(1.8),
    /** None has these two constants. */
    NEW_COMPANY(0.3),
    /** The other rules of its shape all differ in some place, where it repeats one of them. */
    REPEATED_KEY(2.9),
    /** It has a constant that is already more common in its place than others. */
    UNEVEN_COLUMN(2.4),
    /** It has a constant of its own where the others share a few. */
    ODD_IN_COLUMN(2.2),

    // The file's own symmetry, and what it leaves unused

    /** The rule has its image under a renaming. */
    MIRRORED(-1.4),
    /** It lacks one. */
    ORPHANED(0.4),
    /** The edit makes it a missing image. */
    GIVES_IMAGE(4.2),
    ADDS_IMAGE(5.6),
    ODD_ADDITION(-1.4),
    /** It reads a relation that nothing else does. */
    READS_UNREAD(4.4),
    /** It does so by one more condition, which is bound to look new. */
    RESTORES_READER(3.1),
    /** It adds a condition of another rule, which has all the rest too. */
    COMPLETES_COPY(0.6),

    // The findings, and the game's own play

    /** How near the rule is to a symptom, by provenance. */
    ON_TRAIL(1.1),

    /** It has a part in ending the game before the first move. */
    ENDS_THE_START(7.1),
    ADDS_ON_TRAIL(1.4),
    /** It adds a goal where one is missing, a move to a deadlock, or an ending to endless play. */
    ADDS_WHAT_LACKS(1.4),
    /** It adds a frame rule for a fluent that was found to vanish. */
    ADDS_MISSING_FRAME(4),
    /** It adds a condition to a frame rule that was found to keep too much. */
    NARROWS_FRAME(3),
    /** Of two goal rules that fire together, it makes one deny a condition of the other. */
    EXCLUDES_RIVAL(6),
    /** How far the rule's share of faulty plays is from its share of sound ones. */
    SPECTRUM(0.4),
    HAS_SLIP(3.1),

    HAS_BROKEN_PLAY(1.1),

    // A trial of the edited game

    /** The share of the errors whose witnesses no longer show them. */
    CURES_FAULTS(1.8),
    CURES_SLIPS(4.2),
    CURES_DEAD_CODE(0.7),
    /** The share of the witnesses that it merely makes illegal. */
    FORBIDS_WITNESS(-0.6),
    /** The share of those that end elsewhere now, and whose fault random play would not have shown again. */
    DIVERTS_RARE_WITNESS(-1.9),

    STILL_FAULTY(-5.9),
    NEW_FAULT(-1.5),
    FEWER_UNDECLARED(2.4),
    /** The share of the sound plays that the players would see changed. */
    CHANGES_SOUND_PLAY(-1.5),
    CHANGES_NOTHING(-2.4),
    /** The edited rule never fires. */
    SILENT_EDIT(-2.3),
    ENDS_AT_ONCE(-4.5),
    REVIVES_RULES(1.5),
    SILENCES_RULES(-1.5),
    NEW_WINNER(0.8),
    LOST_WINNER(-1.2),
    SHORTER_PLAY(2.2),
    MORE_MOVES(1.3),
    FEWER_MOVES(-1.7),
    MORE_FLUENTS(3.3),
    MORE_OUTCOMES(1.3),
    /** The scores do not always add up to the same. */
    VARIED_SUM(-2.3),
    /** For fewer names does the number of fluents ever rise above that of the start. */
    FEWER_GROWING(0.5),
    FEWER_SHRINKING(0.1),
    FEWER_VANISHING(0.7),

    // A full analysis of the edited game
    UNPROVED(-2),
    LEAVES_NO_WIN(-4),
    /** The logarithm of the number of its warnings. */
    WARNINGS_LEFT(-1.5);

    private final double weight;

    Clue(double weight) {
        this.weight = weight;
    }

    public double weight() {
        return weight;
    }
}
