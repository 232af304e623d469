package gdlanalyze.analyses.model.work;

import gdlanalyze.datalog.budget.Budget;
import java.util.List;

/**
 * The one table of how work is shared out. Work is given in millions of units, which are very roughly milliseconds.
 *
 * <p>Each {@link Stage} has work of its own, so asking for more never decides less. Only a time limit is shared: there
 * the verdicts come first, and each later stage gets a fraction of the time that is left.
 */
public final class Budgets {
    private static final long MILLION = 1_000_000;
    private static final long NO_LIMIT = Long.MAX_VALUE / MILLION;

    private static final long CAUSES = 500;
    private static final long SUBGAMES = 3000;

    private Budgets() {}

    /** A result that a caller may ask for, in the order in which they are computed. Effort scales its work. */
    public enum Stage {
        /** All else but the checks of the text needs it. */
        GROUNDING(4000, 0.75, Clock.FILLS),
        /** Far cheaper than grounding, unless recursion is unrolled. */
        COMPILING(2000, 0.6, Clock.FILLS),
        /** The figures of random play, as one section among others. */
        BRIEF_SIMULATION(200, 0.1, Clock.CAPS),
        /** Up to about ten seconds, on two cores. */
        VERDICTS(4000, 0.85, Clock.FILLS),
        /** The proofs that the verdicts had to cut short, in a game that is neither broken nor proved. */
        OVERTIME(8000, 0.5, Clock.CAPS),
        /** The claims of a spec. They are what the author asked, so they get as much as the verdicts. */
        CLAIMS(4000, 0.9, Clock.FILLS),
        /** Whether two versions play the same. */
        COMPARISON(6000, 0.8, Clock.FILLS),
        /** The verdicts on each of two versions, which only add to a difference. */
        CHANGED_VERDICTS(800, 0.4, Clock.CAPS),
        /** It gives no finding, so it must take nothing from the properties that do. */
        MONOTONICITY(500, 0.3, Clock.CAPS),
        /** Proofs of what search alone has decided, for a certificate. */
        CERTIFICATE(2000, 0.9, Clock.FILLS),
        /** The whole search for repairs, after the game's own findings. */
        REPAIR(6000, 0.9, Clock.FILLS),
        /** The kernel, and search for what a certificate has no proof of. It must cover all that the others can. */
        CERTIFYING(12_000, 1, Clock.FILLS),
        /** Stands in for the verdicts, where only their knowledge of the states is needed. */
        EXPLORATION(500, 0.15, Clock.CAPS),
        /** Proofs that the fluents and moves that play has not met never occur. */
        TYPES(600, 0.4, Clock.CAPS),
        /** A proof that a translation is faithful, such as that it stays within its tables of numbers. */
        TRANSLATION(1500, 0.5, Clock.FILLS),
        /** The lint rules that need play. */
        LINT(1500, 0.7, Clock.CAPS),
        /** Boards and counters, which name the sorts. */
        LAYOUT(1500, 0.45, Clock.CAPS),
        /** Turns, clocks, latches and heuristics. */
        DYNAMICS(1500, 0.5, Clock.CAPS),
        /** Each needs a miter of the whole game. */
        SYMMETRIES(2000, 0.6, Clock.CAPS),
        /** The proof of independence is as hard as a verdict. */
        DECOMPOSITION(SUBGAMES, 0.8, Clock.FILLS),
        /** The layout, the symmetries or the dead rules, where they only help the solver or the optimiser. */
        HINT(400, 0.12, Clock.CAPS),
        /** The same for sub-games. They can make the whole difference, so they get as much work as when they are reported. */
        SUBGAME_HINT(SUBGAMES, 0.4, Clock.CAPS),
        /** It comes last, so it may use all the time that is left. */
        SOLVING(3500, 1, Clock.FILLS),
        /** All states of a small game, before a match. */
        TABLEBASE(3000, 0.6, Clock.CAPS),

        /** One move of a match that has no clocks. */
        MOVE(60, 1, Clock.FILLS),
        /** Leaves time to write the rules. */
        OPTIMIZING(4000, 0.9, Clock.CAPS),
        /** Random play, when nothing else is wanted. */
        SIMULATION(1000, 1, Clock.FILLS),
        /** A query, the states of a play, or the gates of an export. */
        EVALUATION(4000, 1, Clock.FILLS),
        /** The model of a Datalog program, which has no partial result to fall back on. */
        DATALOG(100_000, 1, Clock.FILLS);

        /** Under a time limit, whether a stage may use all its time, or still stops when its work is done. */
        private enum Clock {
            FILLS,
            CAPS
        }

        private final long work;
        private final double time;
        private final Clock clock;

        Stage(long work, double time, Clock clock) {
            this.work = work;
            this.time = time;
            this.clock = clock;
        }

        /** {@code whole} is the budget of one game: a time limit, or no limit at all. */
        public Budget of(Budget whole, double effort) {
            return whole.isTimed() && clock == Clock.FILLS
                    ? whole.share(time)
                    : whole.share(time, (long) (work * MILLION * effort));
        }
    }

    /** A small job that is done even when the time is gone, and however low the effort. */
    public enum Reserve {
        /** All the lint rules that read only the text. */
        TEXT(3000),
        /** What one lint rule of play reads of the text. */
        TEXT_OF_RULE(300),
        /** Replaying one witness of a finding, and placing it. */
        REPLAY(100),
        /** What works on the rules alone, so that a game too large to ground still gets it. */
        RULES(400),

        /** The random plays that the lint rules look at. Most games need a fifth of it. */
        SAMPLE(300),
        /** The states of a whole play: for a page, or to confirm a claim or a difference. */
        PLAYING(500),

        /** Rules that an export derives. */
        DERIVING(1000);

        private final long work;

        Reserve(long work) {
            this.work = work;
        }

        public Budget of(Budget budget) {
            return of(budget, 1);
        }

        /** An effort above 1 raises it. */
        public Budget of(Budget budget, double effort) {
            return budget.reserve((long) (work * MILLION * Math.max(1, effort)));
        }
    }

    /** For the causes of all findings on one game. They are wanted even when the time is gone, but not at a low effort. */
    public static Budget forCauses(Budget budget, double effort) {
        return budget.reserve((long) (CAUSES * MILLION * effort));
    }

    /** For play on the rules, where the circuit was too slow to play: a quarter more than the verdicts have used. */
    public static Budget afterSlowCircuit(Budget verdicts) {
        return verdicts.reserve(verdicts.used() / 4);
    }

    /** A step within a stage: a fraction of what its caller has left, and perhaps the most work that it is worth. */
    public enum Share {

        // Grounding

        /** Leaves a little for the second way, and for compiling. */
        RELAXED_GROUNDING(0.8),
        /** The second way first lists the reachable fluents by search. */
        FLUENT_SEARCH(0.25),
        /** It then grounds within those. */
        BOUNDED_GROUNDING(0.5),

        // The portfolio

        /** Evaluating {@code base} and {@code input}. */
        DECLARATIONS(0.25),
        /** With no circuit. The rest replays what they find. */
        RULE_PLAYOUTS(0.5),
        /** Decides a small game before anything else is set up. */
        FIRST_SEARCH(0.1, 60),
        /** Random play that tells whether search could finish. */
        SIZE_ESTIMATE(0.02, 25),
        /** Inductions and rankings decide most large games, and then no hunt is needed. */
        FIRST_PROOFS(0.3),
        /** All proofs on smaller games. */
        ABSTRACTION(0.3, 900),
        /** Termination, playability or the goals. */
        ONE_ASPECT(0.6),
        /** One that costs more to build is not much smaller than the game. */
        ONE_ABSTRACTION(0.5, 60),
        /** A fault of an abstraction is seldom rare. */
        ABSTRACT_HUNT(0.2, 4),
        /** Most defects show in a little play, which also gives the solver its samples. */
        FIRST_HUNT(0.06, 100),
        /** One play as long as it takes, where none has ended. Its replay costs far more. */
        LONG_PLAY(0.2),
        /** After each round, the solver goes on from the states that have come nearest to the targets. */
        FINISHING(0.04, 60),
        /** The first hunt for a question, which random play has already tried. */
        QUESTION_HUNT(0.1, 100),
        /** Search shares a thread with guided play. */
        CONTINUED_SEARCH(0.75),
        /** All the solver's turns on a target that does not bear on well-formedness. */
        SIDE_TARGET(1, 250),
        /** All turns of the slow techniques on one list of questions. They seldom succeed where induction fails. */
        SLOW_QUESTIONS(1, 150),
        /** A lower bound on the length of a play is not worth the proof itself. */
        LOWER_BOUND(0.5, 150),
        /** A short witness of a defect is what an author reads. */
        SHORTENING(0.1, 100),
        /** Other witnesses are seldom read. */
        SIDE_SHORTENING(0.1, 12),

        // Questions

        /** Lists the states of a small game, when the properties are not wanted. */
        BRIEF_SEARCH(0.5, 250),
        /** Finds landmarks in a large one. */
        BRIEF_PLAY(1, 120),
        /** Random play answers most questions. */
        SAMPLING(0.3),
        /** A look at all states answers the rest, if they are known. */
        SWEEP(0.8),
        /** Leaves some for shortening. */
        WITNESS_HUNT(0.7),
        /** For each play found. */
        WITNESS_SHORTENING(0.5, 30),
        /** Most rules are seen to fire at once. */
        FIRING_SAMPLE(0.2),
        /** Invariants that say why a rule is dead, which is already known. */
        EXPLAINING(1, 100),

        // Claims and comparisons
        /** Of a time limit, for all that concerns a spec. The rest is for the game itself. */
        SPEC(0.45),
        /** Of a time limit, for grounding the first of two versions. */
        FIRST_VERSION(0.4),
        /** The rest is for random play on the rules, should this stop. */
        ON_CIRCUIT(0.9),
        /** Most slips show in a little play of both versions, and a small game is searched whole. */
        DIFFERENCE_HUNT(0.2, 400),
        /** The signals that seem to correspond. */
        CORRESPONDENCE(0.2),
        /** The play that gives their signatures. */
        SIGNATURES(0.6),
        /** The states in which fluents are then flipped. */
        FLIPPED_SAMPLE(0.3),
        /** One attempt to prove that they do. A wrong guess ends it early, and the next gets the rest. */
        SPECULATION(0.9),
        // Lint

        /** Leaves half to the other checks of the text. */
        DOMAIN_INFERENCE(0.5, 500),
        /** One question for each rule. */
        DEAD_RULES(0.7, 600),
        /** With no circuit, the facts that one rule reads. */
        ONE_DEAD_RULE(0.2, 20),
        /** One for each goal. */
        DEAD_GOALS(0.5, 200),
        /** Only adds words to a finding. */
        BEST_GOAL(0.2, 200),
        /** For each role, on the rules. */
        HIDDEN_MOVES(0.3, 200),
        /** A look at whether a slip is worth a hunt. */
        SUSPICION(0.1, 150),
        /** Ruling out a slip, or finding a play to it. */
        SLIP(0.2, 150),

        // Causes and repairs

        /** The game as it is: its test plays, and the trail of each symptom. */
        OBSERVING(0.3, 600),
        /** The rest is for the trails. */
        TEST_PLAYS(0.4),
        /** For one symptom. The first are the gravest. */
        TRAIL(0.5),
        /** Listing edits, where only the likeliest will be tried. */
        LIKELY_EDITS(0.4, 100),
        /** No kind of edit may crowd out all that come after it. */
        ONE_KIND_OF_EDIT(0.6),
        /** The images of the rules under the file's own renamings. */
        RENAMED_RULES(0.2),
        /** The conditions that tell the states with no goal, move or ending from the others. */
        MISSING_CASES(0.15),
        /** Of a time limit, for the findings that are to be repaired. */
        FINDINGS_TO_REPAIR(0.35),
        /** Listing edits, where all may be tried. */
        ALL_EDITS(0.15, 600),
        /** The rest is for examining those that pass. */
        ALL_TRIALS(0.45),
        /** Trying those again after a counterexample, or further ones if none is left. */
        RETRIALS(0.3),
        /** The full analysis of one edited game. */
        ONE_EXAMINATION(0.5),
        /** Mending what one edit has left. */
        FURTHER_EDITS(0.7),
        /** An edit can make a game far slower. */
        ONE_TRIAL(0.4, 400),

        // Structure

        /** Boards and counters rest on these. */
        MUTEXES(0.8),
        /** The states that show which mutexes are boards. */
        LAYOUT_SAMPLE(0.5),
        /** Reading one static relation. */
        TABLE_LOOKUP(0.2, 10),
        /** Drops wrong guesses before their gates are made. */
        MUTEX_SAMPLE(0.2),
        /** The same for each kind of turn, clock and latch. */
        DYNAMICS_SAMPLE(0.1),
        /** All their questions at once. The rest describes what was found. */
        DYNAMICS_PROOFS(0.7),
        /** The states on which a renaming is tried. */
        SYMMETRY_SAMPLE(0.2),
        /** In a game with hidden information, the percepts in those states. */
        PERCEPTS(0.7),
        /** Half finds them, and half compares them. */
        PERCEPT_PLAY(0.5),
        /** Finding those that fit the samples. */
        RENAMINGS(0.4),
        /** The gates for each. */
        SYMMETRY_MITER(0.3),
        /** The states in which sub-games are looked for. */
        EXPERIMENT_SAMPLE(0.2),
        /** The rest describes the split, proved or not. */
        INDEPENDENCE(0.7, 1500),

        // Solving

        /** A small game needs no other analysis. */
        SMALL_GAME(0.1, 30),
        /** Sub-games may make a large one small. */
        SUM_OF_GAMES(0.3),
        /** Leaves enough for bounds, should it fail. */
        ALL_STATES(0.6),
        /** With all states known, it nearly always finishes. */
        BACKWARD_INDUCTION(0.9),
        /** The last resort. */
        BOUNDED_SEARCH(0.95),
        /** Of one role's part: iterative deepening with the heuristic. */
        ESTIMATES(0.4),
        /** Of what is then left: the first of its two bounds. */
        ONE_BOUND(0.5),

        // Matches

        /** A plan, or Grundy numbers. The rest is for the tree, should they fail. */
        PLANNING(0.6),

        // Optimising

        /** Shows whether the rules are too slow to play as they stand. */
        FIRST_MOVE(0.03, 60),
        /** If so, the start is the only sample. */
        FIRST_STATE(0.02),
        /** Orders that make them playable. */
        FIRST_PLANS(0.1),
        /** The states on which costs are measured. */
        SCENES(0.12, 120),
        /** The same, where the rules are only to be ordered. */
        ORDERING_SCENES(0.3, 120),
        /** All the passes. */
        IMPROVING(0.7),
        /** Static relations, listed as facts. */
        TABLES(0.3),
        /** One that costs more is too large to list. */
        ONE_TABLE(0.2, 30),
        /** The orders of the conditions. */
        PLANS(0.4),
        /** Ways out of costly negations. They make all that follows quicker to measure. */
        PROBING(0.4),
        /** Leaves some for the passes after it. */
        UNROLLING(0.6),
        /** One question to the rules. */
        TUNING_QUERY(0.05),
        /** The gain, on fresh states. */
        MEASURING(0.4),
        /** Nothing is given out unchecked. */
        EQUIVALENCE(0.95),
        /** Both games side by side, on the rules. */
        EQUIVALENCE_PLAY(0.3, 300),
        /** Grounding the new rules. */
        EQUIVALENCE_GROUNDING(0.4);

        /** The portfolio's rounds. They start short, so that no method waits long for another. The rest replays witnesses. */
        public static final List<Double> ROUNDS = List.of(0.1, 0.15, 0.25, 0.45, 0.8);

        /** How many of them are worth it for winnability and declarations alone, unless the user has given a time. */
        public static final int SIDE_ROUNDS = 4;

        public static final List<Double> OVERTIME_ROUNDS = List.of(0.3, 0.95);

        private final double fraction;
        private final long most;

        Share(double fraction) {
            this(fraction, NO_LIMIT);
        }

        Share(double fraction, long most) {
            this.fraction = fraction;
            this.most = most;
        }

        public Budget of(Budget budget) {
            return budget.share(fraction, most());
        }

        /** For a step that is done in several turns. */
        public long most() {
            return most * MILLION;
        }
    }
}
