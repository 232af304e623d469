package gdlanalyze.datalog.souffle;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.AlternatingFixpoint;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.engine.GroundProgram;
import gdlanalyze.datalog.engine.Instances;
import gdlanalyze.datalog.engine.Model;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.Builder;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Matcher;
import gdlanalyze.datalog.store.Registers;
import gdlanalyze.datalog.store.Relation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Evaluates with Soufflé, compiled to native code. Soufflé has only stratified negation, so Java drives the rest. */
public final class SouffleEngine implements Engine {
    private final Libraries libraries;

    /** {@code progress} is told when a program has to be compiled. */
    public SouffleEngine(Toolchain tools, Consumer<String> progress) {
        this.libraries = new Libraries(tools, progress);
    }

    @Override
    public Model evaluate(List<Rule> rules, Database database, Budget budget) {
        return new AlternatingFixpoint(rules, AlternatingFixpoint.unstratified(rules))
                .run(database, (stratified, facts) -> extend(stratified, facts, budget), estimate -> {});
    }

    @Override
    public GroundProgram instantiate(List<Rule> rules, Set<Signature> open, Database database, Budget budget) {
        List<Rule> relaxed = new ArrayList<>();
        List<Struct> bindings = new ArrayList<>();
        for (Rule rule : rules) {
            List<Literal> body = new ArrayList<>(rule.body());
            body.removeIf(literal ->
                    literal instanceof Literal.Atom atom && !atom.positive() && open.contains(atom.relation()));
            if (open.contains(rule.relation())) {
                // A relation of its own lists the instances of the rule.
                Struct binding = new Struct(
                        Signature.generatedName("instance", bindings.size()), List.copyOf(rule.boundVariables()));
                bindings.add(binding);
                relaxed.add(new Rule(binding, body, rule.origin()));
                body = body.isEmpty() ? body : List.of(new Literal.Atom(binding, true, rule.origin()));
            }
            relaxed.add(new Rule(rule.head(), body, rule.origin()));
        }
        extend(relaxed, database, budget);
        Instances instances = new Instances(database, open);
        Iterator<Struct> binding = bindings.iterator();
        for (Rule rule : rules) {
            if (open.contains(rule.relation())) {
                log(rule, binding.next(), instances, database, budget);
            }
        }
        return instances.finish(budget);
    }

    /** Facts are passed as tuples, so that programs which differ only in their facts share one library. */
    private void extend(List<Rule> rules, Database database, Budget budget) {
        List<Rule> proper = new ArrayList<>();
        for (Rule rule : rules) {
            if (rule.body().isEmpty()) {
                database.add(rule.head());
            } else {
                proper.add(rule);
            }
        }
        if (!proper.isEmpty()) {
            Emitter.Emitted program = Emitter.emit(proper);
            Exchange.run(program, libraries.libraryFor(program.source()), database, budget);
        }
    }

    private static void log(Rule rule, Struct binding, Instances instances, Database database, Budget budget) {
        Instances.Log log = instances.log(rule);
        Registers layout = new Registers(database.terms());
        Matcher matcher = new Matcher(binding, Set.of(), layout);
        List<Builder> atoms = new ArrayList<>(List.of(new Builder(rule.head(), layout)));
        List<Relation> tables = new ArrayList<>(List.of(database.relation(rule.relation())));
        for (Literal.Atom literal : log.literals()) {
            atoms.add(new Builder(literal.atom(), layout));
            tables.add(
                    literal.positive()
                            ? database.relation(literal.relation())
                            : instances.negations(literal.relation()));
        }
        int[] registers = layout.allocate();
        Relation found = database.relation(binding.signature());
        for (int row = 0; row < found.size(); row++) {
            budget.spend(40L * atoms.size());
            if (matcher.matches(found, row, registers)) {
                for (int i = 0; i < atoms.size(); i++) {
                    log.add(tables.get(i).intern(atoms.get(i).build(registers)));
                }
            }
        }
    }
}
