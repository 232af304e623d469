package gdlanalyze.datalog.engine;

import gdlanalyze.datalog.join.JoinOrder;
import gdlanalyze.datalog.join.Step;
import gdlanalyze.datalog.join.Steps;
import gdlanalyze.datalog.join.Window;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.Builder;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Registers;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A rule prepared for semi-naive evaluation, with a join plan for each literal that can bring new rows. */
final class CompiledRule {
    /** The delta of a rule whose body reads nothing that is still growing. */
    static final int NO_DELTA = -1;

    private static final int DERIVE_COST = 35;

    private final Rule rule;
    private final Database database;
    private final Instances instances;
    private final Steps.Meter meter;
    private final Instances.@Nullable Log log;
    private final Window[] windows;
    private final Relation[] relations;
    private final @Nullable Plan[] plans;
    private final @Nullable Statistics[] statistics;
    private final int[] sampledAt;

    /** The first step of a join, its working memory, and the sizes of the relations when it was planned. */
    private record Plan(Step first, int[] registers, int[] sizes) {}

    CompiledRule(Rule rule, Database database, Instances instances, Steps.Meter meter) {
        this.rule = rule;
        this.database = database;
        this.instances = instances;
        this.meter = meter;
        this.log = instances.isOpen(rule.relation()) ? instances.log(rule) : null;
        int length = rule.body().size();
        this.windows = new Window[length];
        this.relations = new Relation[length];
        this.plans = new Plan[length + 1];
        this.statistics = new Statistics[length];
        this.sampledAt = new int[length];
        for (int i = 0; i < length; i++) {
            windows[i] = new Window();
            relations[i] = rule.body().get(i) instanceof Literal.Atom atom && atom.positive()
                    ? database.relation(atom.relation())
                    : new Relation(0);
        }
    }

    Window window(int position) {
        return windows[position];
    }

    /** Joins the body through its windows, starting from the literal at {@code delta}. */
    void run(int delta) {
        for (int i = 0; i < relations.length; i++) {
            if (relations[i].size() == 0 && rule.body().get(i).binds()) {
                return;
            }
        }
        Plan plan = plans[delta + 1];
        if (plan == null || isStale(plan, delta)) {
            plan = plan(delta);
            plans[delta + 1] = plan;
        }
        plan.first().run(plan.registers());
    }

    private boolean isStale(Plan plan, int delta) {
        for (int i = 0; relations.length > 2 && i < relations.length; i++) {
            if (i != delta && relations[i].size() > 4L * plan.sizes()[i] + 64) {
                return true;
            }
        }
        return false;
    }

    private Plan plan(int delta) {
        List<Literal> body = rule.body();
        meter.spend(2000L * (body.size() + 1) + 40L * body.size() * body.size());
        List<JoinOrder.Stage> stages = JoinOrder.plan(
                body, Set.of(), (position, bound) -> position == delta ? -1 : fanOut(position, bound, delta));
        Registers layout = new Registers(database.terms());
        int[] rowRegisters = new int[body.size()];
        Arrays.setAll(rowRegisters, unused -> layout.temporary());
        Steps steps = new Steps(database, layout, meter);
        Set<Variable> head = rule.head().variables();

        // Once the head is known one solution is enough, unless every instance is wanted.
        boolean cutting = log == null
                && !stages.isEmpty()
                && stages.get(stages.size() - 1).bound().containsAll(head);
        Step step = conclusion(layout, rowRegisters, cutting);
        for (int s = stages.size() - 1; s >= 0; s--) {
            JoinOrder.Stage stage = stages.get(s);
            if (cutting && !stage.bound().containsAll(head)) {
                Step rest = step;
                step = registers -> {
                    rest.run(registers);
                    return false;
                };
                cutting = false;
            }
            int at = stage.position();
            if (!(body.get(at) instanceof Literal.Atom atom)) {
                step = steps.filter((Literal.Filter) body.get(at), step);
            } else if (atom.positive()) {
                step = steps.match(atom.atom(), stage.bound(), windows[at], rowRegisters[at], step);
            } else if (!instances.isOpen(atom.relation())) {
                step = steps.absent(atom.atom(), step);
            }
        }
        int[] sizes = new int[relations.length];
        Arrays.setAll(sizes, i -> relations[i].size());
        return new Plan(step, layout.allocate(), sizes);
    }

    private double fanOut(int position, Set<Variable> bound, int delta) {
        int choices = 0;
        for (int i = 0; i < relations.length; i++) {
            choices += i != delta && rule.body().get(i).binds() ? 1 : 0;
        }
        if (choices < 2
                || (delta != NO_DELTA
                        && !bound.containsAll(rule.body().get(delta).variables()))) {
            return 0;
        }
        Statistics known = statistics[position];
        if (known == null || relations[position].size() > 2L * sampledAt[position]) {
            meter.spend(20L * Math.min(1000, relations[position].size()));
            Struct atom = ((Literal.Atom) rule.body().get(position)).atom();
            known = Statistics.sample(atom, relations[position], database.terms());
            statistics[position] = known;
            sampledAt[position] = relations[position].size();
        }
        return known.fanOut(bound);
    }

    private Step conclusion(Registers layout, int[] rowRegisters, boolean stop) {
        Relation target = database.relation(rule.relation());
        Builder head = new Builder(rule.head(), layout);
        if (log == null) {
            return registers -> {
                meter.spend(target.add(head.build(registers)) ? 4 * DERIVE_COST : DERIVE_COST);
                return stop;
            };
        }
        List<ToIntFunction<int[]>> rows = new ArrayList<>();
        for (int i = 0; i < rowRegisters.length; i++) {
            if (rule.body().get(i) instanceof Literal.Atom atom && instances.isOpen(atom.relation())) {
                int register = rowRegisters[i];
                if (atom.positive()) {
                    rows.add(registers -> registers[register]);
                } else {
                    Builder negated = new Builder(atom.atom(), layout);
                    Relation waiting = instances.negations(atom.relation());
                    rows.add(registers -> waiting.intern(negated.build(registers)));
                }
            }
        }
        Instances.Log instanceLog = log;
        return registers -> {
            meter.spend(DERIVE_COST * (2L + rows.size()));
            instanceLog.add(target.intern(head.build(registers)));
            for (int i = 0; i < rows.size(); i++) {
                instanceLog.add(rows.get(i).applyAsInt(registers));
            }
            return false;
        };
    }
}
