package gdlanalyze.cli.commands;

import gdlanalyze.analyses.infer.query.WfsReport;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.io.ProgressLine;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.text.BadProgram;
import gdlanalyze.datalog.text.DatalogReader;
import gdlanalyze.datalog.text.Program;
import gdlanalyze.reports.json.WfsJson;
import gdlanalyze.reports.text.WfsText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Evaluates a Datalog program. */
@Command(description = "List the true and the undefined atoms of a Datalog program's well-founded model.")
final class WfsCommand extends BaseCommand {
    private static final Pattern FACT_FILE = Pattern.compile("(\\p{Ll}[\\p{L}\\d_]*)\\.(facts|tsv)");

    @Parameters(index = "0", paramLabel = "PROGRAM.dl", description = "Rules such as: win(X) :- move(X,Y), not win(Y).")
    String file = "";

    @Option(
            names = "--facts",
            paramLabel = "DIR",
            description = "Add the tab-separated facts in each DIR/RELATION.facts or .tsv.")
    List<String> factFolders = new ArrayList<>();

    @Option(
            names = "--query",
            paramLabel = "ATOM",
            description = "Report only atoms like win(X), or those of a relation like win. May be repeated.")
    List<String> queries = new ArrayList<>();

    @Option(names = "--count", description = "Print the sizes only.")
    boolean count;

    @Option(names = "--trace", description = "Also print the estimates I0, I1, I2 ... of the alternating fixpoint.")
    boolean trace;

    WfsCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        Settings settings = options.settings(terminal::complain);
        Engine engine = options.engine(Long.MAX_VALUE, terminal::complain);
        Budget budget = Stage.DATALOG.of(settings.budget(), settings.effort());
        options.inputs.add(file);
        Attempt<WfsReport> result;
        try (ProgressLine progress = new ProgressLine(terminal)) {
            progress.set(file + ": evaluating");
            Program program = naming(file, () -> DatalogReader.read(Sources.read(file)));
            factFolders.forEach(folder -> addFacts(program, folder).forEach(options.inputs::add));
            naming(file, () -> {
                        program.requireNoBuiltins();
                        return program.undefined();
                    })
                    .forEach(relation -> progress.complain(
                            file + ": warning: " + relation + " has no rule and no fact, so it is false"));
            WfsReport.Request request = new WfsReport.Request(
                    queries.stream().flatMap(query -> patterns(query, program)).toList(), !count, trace);
            result = Attempt.of(() -> WfsReport.of(program, request, engine, budget));
        }
        WfsReport report = result.result()
                .orElseThrow(
                        () -> new UserError(file + ": the model was not computed: its over-estimate stopped because "
                                + result.failure().orElseThrow()));
        return options.write(terminal, out -> {
            if (options.wantsJson()) {
                WfsJson.write(report, out);
            } else {
                WfsText.write(report, out, options.colour(terminal));
            }
            return ExitStatus.CLEAN;
        });
    }

    private static List<String> addFacts(Program program, String folder) {
        List<String> read = new ArrayList<>();
        for (Path table : Sources.list(Sources.path(folder))) {
            Matcher name = FACT_FILE.matcher(table.getFileName().toString());
            if (name.matches()) {
                read.add(naming(table.toString(), () -> {
                    program.addFacts(name.group(1), Sources.read(table.toString()));
                    return table.toString();
                }));
            }
        }
        if (read.isEmpty()) {
            throw new UserError(
                    folder
                            + ": no RELATION.facts or RELATION.tsv file in this folder; a relation starts with a lower-case letter");
        }
        return read;
    }

    private static Stream<Struct> patterns(String query, Program program) {
        Optional<Signature> exact = program.relations().stream()
                .filter(relation -> relation.toString().equals(query))
                .findFirst();
        if (exact.isPresent()) {
            return Stream.of(exact.get().generalAtom());
        }
        Struct atom = naming("--query " + query, () -> DatalogReader.readAtom(query));
        List<Signature> named = program.relations().stream()
                .filter(relation ->
                        relation.name().equals(atom.name()) && (atom.arity() == 0 || atom.arity() == relation.arity()))
                .toList();
        if (named.isEmpty()) {
            throw new UserError("--query " + query + ": the program has no relation "
                    + (atom.arity() == 0 ? atom.name() : atom.signature()));
        }
        return atom.arity() == 0 ? named.stream().map(Signature::generalAtom) : Stream.of(atom);
    }

    private static <T> T naming(String source, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadProgram bad) {
            throw new UserError(bad.problems().stream()
                    .map(problem -> source + ":" + problem.line() + ":" + problem.column() + ": " + problem.message())
                    .collect(Collectors.joining("\n")));
        }
    }
}
