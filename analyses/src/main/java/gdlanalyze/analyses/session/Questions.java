package gdlanalyze.analyses.session;

import gdlanalyze.analyses.infer.query.Answerer;
import gdlanalyze.analyses.infer.query.Query;
import gdlanalyze.analyses.infer.query.Unstratified;
import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.WrittenMoves;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.gdl.spec.Spec;
import gdlanalyze.datalog.gdl.spec.SpecReader;
import gdlanalyze.datalog.gdl.validate.Goal;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Answers what a user asks of one game: the states of a play, a query, or whether a goal can be reached. */
public record Questions(Analysis analysis) {
    /**
     * The report with every state of one play.
     *
     * @throws IllegalPlay if it is not a play of this game
     */
    public GameReport replay(Play play) {
        return analysis.brief()
                .with(
                        analysis.loaded()
                                .game()
                                .map(game -> Attempt.of(() -> {
                                    RuleMachine rules =
                                            analysis.session(Set.of()).machine();
                                    return new GameReport.Replay(
                                            play,
                                            rules.statesOf(play).stream()
                                                    .map(rules::inspect)
                                                    .toList());
                                })),
                        Optional.empty());
    }

    /**
     * The report with the answers to a query. Rules that are not stratified get their well-founded answers.
     *
     * @throws IllegalPlay if the query's play is not one of this game
     */
    public GameReport query(Query query) {
        return analysis.brief()
                .with(
                        Optional.empty(),
                        analysis.loaded()
                                .program()
                                .filter(program -> isAnswerable())
                                .map(program -> Attempt.of(() -> analysis.loaded()
                                                .game()
                                                .isPresent()
                                        ? Answerer.answer(
                                                analysis.session(Set.of()).machine(), query)
                                        : Unstratified.answer(
                                                program,
                                                query,
                                                analysis.settings().engine(),
                                                Stage.EVALUATION.of(
                                                        analysis.clock(),
                                                        analysis.settings().effort())))));
    }

    /**
     * Like {@link #query(Query)}, for a goal and moves as the user typed them.
     *
     * @throws Refusal if one cannot be read
     */
    public GameReport query(String goal, Play after, List<String> moves, boolean whyNot) {
        if (!isAnswerable()) {
            return analysis.brief();
        }
        List<Struct> joint = withIdleMoves(
                moves.stream()
                        .map(move -> typed(
                                "--does",
                                () -> Sheets.readGroundTerm(
                                        move, analysis.loaded().sheet())))
                        .toList(),
                after);
        if (Sheets.isPrefix(goal, analysis.loaded().sheet().dialect())) {
            return query(new Query(typed("the goal", () -> Goal.read(goal)), after, joint, whyNot));
        }
        SpecReader.Question question = typed("the goal", () -> analysis.reader().question(goal));
        return new Questions(analysis.with(question.loaded()))
                .query(new Query(question.goal(), after, joint, whyNot))
                .withFindings(analysis.brief().findings());
    }

    /** Where the author writes no move for a role that waits, one move is a whole joint move. */
    private List<Struct> withIdleMoves(List<Struct> moves, Play after) {
        if (moves.size() != 1
                || analysis.loaded().game().isEmpty()
                || analysis.loaded().sheet().lowering().idle().isEmpty()) {
            return moves;
        }
        return Attempt.of(() -> {
                    RuleMachine machine = analysis.session(Set.of()).machine();
                    Set<Struct> state = machine.statesOf(after).get(after.length());
                    try {
                        return WrittenMoves.read(machine, state, moves.get(0));
                    } catch (IllegalPlay illegal) {
                        throw IllegalPlay.ofLastMove(String.valueOf(illegal.getMessage()));
                    }
                })
                .result()
                .orElse(moves);
    }

    private boolean isAnswerable() {
        return analysis.loaded().problems().stream()
                .noneMatch(problem -> problem.isError() && !problem.check().equals(Check.UNSTRATIFIED_NEGATION));
    }

    /**
     * The report on whether play can make some conditions true.
     *
     * @throws Refusal if they cannot be read
     */
    public GameReport reach(String conditions, Set<Section> wanted) {
        GameReport report = analysis.brief();
        return analysis.loaded().game().isEmpty()
                ? report
                : analysis.illustrated(
                        new SpecAnalysis(
                                        analysis,
                                        typed(
                                                "the goal",
                                                () -> analysis.reader().claim(conditions)),
                                        analysis.clock())
                                .check("GOAL", true, true)
                                .addTo(report),
                        wanted);
    }

    /**
     * Decides the claim on the last line of a spec, and no other.
     *
     * @throws Refusal if the spec is not valid, or has an earlier claim of that name
     */
    public SpecReport.Result decideLast(SpecFile file) {
        Spec whole = analysis.reader().spec(file.source());
        whole.loaded().problems().stream()
                .filter(Diagnostic::isError)
                .findFirst()
                .ifPresent(error -> {
                    throw new Refusal(
                            file.path() + ":" + (error.span().line() - whole.linesBefore()) + ": " + error.message());
                });
        Claim last = whole.claims().get(whole.claims().size() - 1);
        if (last.span().line() - whole.linesBefore() < file.source().lines().count()
                || whole.claims().stream()
                                .filter(claim -> claim.name().equals(last.name()))
                                .count()
                        > 1) {
            throw new Refusal(file.path() + " has a claim of that name already");
        }
        return new SpecAnalysis(
                        analysis,
                        new Spec(whole.text(), whole.loaded(), List.of(last), whole.linesBefore()),
                        analysis.clock())
                .check(file.path(), true, false)
                .report()
                .claims()
                .get(0);
    }

    private static <T> T typed(String what, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException bad) {
            throw new Refusal(what + ": " + bad.getMessage());
        }
    }
}
