import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.cause.Investigation;
import gdlanalyze.analyses.lint.edit.Clue;
import gdlanalyze.analyses.lint.edit.Clues;
import gdlanalyze.analyses.lint.edit.Edit;
import gdlanalyze.analyses.lint.edit.EditSpace;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.CauseAnalysis;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Prints the clues of the edits of some mutants, for fit-clues. Each argument is GAME,MUTANT,LINE, where LINE is 0 if a rule was left out.
 *
 * <p>A line of output has the mutant, "text" or "play", whether the edit is right, its line, and each clue that applies.
 */
public final class ListClues {
    private static final int PLAYS = 30;
    private static final int MAX_LENGTH = 60;
    private static final int TEST_MOVES = 60;
    private static final int LISTED = 800;
    private static final int TRIED = 50;
    private static final long WORK = 1_000_000_000;

    /** What the players saw in one play, state by state, and the moves that they made. */
    private record Sample(List<List<List<Struct>>> views, List<List<Struct>> moves) {}

    private ListClues() {}

    public static void main(String[] arguments) throws IOException {
        try (Workers workers = new Workers(1)) {
            for (String argument : arguments) {
                String[] parts = argument.split(",", -1);
                list(Files.readString(Path.of(parts[0])), Path.of(parts[1]), Integer.parseInt(parts[2]), workers);
            }
        }
    }

    private static void list(String game, Path mutant, int line, Workers workers) throws IOException {
        String source = Files.readString(mutant);
        Analysis analysis = new Analysis("", source, Settings.defaults().withEffort(0.2), workers, stage -> {});
        List<Finding> findings = analysis.report(Set.of(Section.FINDINGS)).findings();
        Investigation investigation = new CauseAnalysis(analysis).investigate(findings, false, Budget.ofWork(WORK));
        List<Sample> samples = sample(game);
        if (investigation.symptoms().isEmpty() || playsLike(source, samples)) {
            return;
        }
        investigation.observe(TEST_MOVES, Budget.ofWork(WORK));
        int rank = 0;
        for (EditSpace.Candidate candidate : investigation.candidates(Budget.ofWork(WORK / 4))) {
            Edit edit = candidate.edit();
            boolean right = (edit.addsRules() ? line == 0 : edit.rule().span().line() == line)
                    && (rank < LISTED || !edit.addsRules()) && playsLike(investigation.patcher().apply(edit), samples);
            String fields = "\t" + right + "\t" + (edit.addsRules() ? 0 : edit.rule().span().line()) + "\t";
            if (right || rank < LISTED) {
                System.out.println(mutant.getFileName() + "\ttext" + fields + show(candidate.clues()));
            }
            if (right || rank < TRIED) {
                investigation.bench().tryOut(candidate, Budget.ofWork(WORK / 20))
                        .ifPresent(trial -> System.out.println(mutant.getFileName() + "\tplay" + fields + show(trial.clues())));
            }
            rank++;
        }
    }

    private static List<Sample> sample(String game) {
        RuleMachine machine = new RuleMachine(Loaded.from(game).game().orElseThrow(), Budget.unlimited());
        List<Sample> samples = new ArrayList<>();
        for (int seed = 0; seed < PLAYS; seed++) {
            Sample sample = new Sample(new ArrayList<>(), new ArrayList<>());
            Playout.run(machine, new SplittableRandom(seed), MAX_LENGTH, step -> sample.views().add(view(machine, step.state())) && sample.moves().add(step.joint()));
            samples.add(sample);
        }
        return samples;
    }

    private static boolean playsLike(String text, List<Sample> samples) {
        return Attempt.of(() -> Loaded.from(text).game()
                        .map(game -> new RuleMachine(game, Budget.ofWork(WORK)))
                        .filter(machine -> samples.stream().allMatch(sample -> follows(machine, sample))))
                .result()
                .flatMap(machine -> machine)
                .isPresent();
    }

    private static boolean follows(RuleMachine machine, Sample sample) {
        Set<Struct> state = machine.initialState();
        for (int step = 0; step < sample.views().size(); step++) {
            if (!view(machine, state).equals(sample.views().get(step))) {
                return false;
            }
            state = machine.next(state, sample.moves().get(step));
        }
        return true;
    }

    private static List<List<Struct>> view(RuleMachine machine, Set<Struct> state) {
        boolean ended = machine.isTerminal(state);
        return IntStream.range(0, machine.roles())
                .mapToObj(role -> ended ? machine.goals(state, role) : machine.legalMoves(state, role))
                .toList();
    }

    private static String show(Clues clues) {
        return Arrays.stream(Clue.values())
                .filter(clue -> clues.get(clue) != 0)
                .map(clue -> clue + "=" + (float) clues.get(clue))
                .collect(Collectors.joining(" "));
    }
}
