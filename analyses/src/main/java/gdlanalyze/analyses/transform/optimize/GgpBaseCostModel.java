package gdlanalyze.analyses.transform.optimize;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs rules as the prover of ggp-base does, in steps of about a nanosecond of its time. That prover finds all answers to a call, and
 * remembers them: for the rest of the question, or for ever if it read no fluent and no move. For a new call it tries every fact and
 * renames every rule of that name, and {@code true} is such a call. Each {@code or} is multiplied out.
 *
 * <p>So a question costs what the different calls below it cost. Those form a graph, in which another form of one rule is measured without
 * running the others again.
 */
final class GgpBaseCostModel implements CostModel {
    private static final int FLUENT = 130;
    private static final int CALL = 110;
    private static final int NEW_CALL = 450;
    private static final int CLAUSE = 100;
    private static final int MATCH = 260;
    private static final int ANSWER = 330;
    private static final int RESULT = 520;
    private static final int TEST = 40;
    private static final int COMPOUND = 75;
    private static final int ARGUMENT = 14;
    private static final int VARIABLE = 60;
    // Each answer copies the values of all variables so far.
    private static final int BINDING = 22;
    // A call that is remembered for ever is new with a chance that grows with the number of values that it is given.
    private static final double[] NOVELTY = {0.003, 0.003, 0.005, 0.015, 0.06, 0.4, 0.9};
    private static final long MAX_QUESTION = 24 * PrologCostModel.MAX_QUESTION;
    private static final long MEASURE = 2_500_000;
    private static final int LEAST_QUESTIONS = 3;
    private static final int MAX_COPIES = 256;

    /** One rule at work for one call: its own steps, and the calls that it made. */
    private static final class Run {
        final Set<Call> callees = new LinkedHashSet<>();
        long steps;
    }

    /** A goal, its answers, and what finding them takes. */
    private static final class Call {
        final Struct goal;
        final Set<Struct> answers = new LinkedHashSet<>();
        final IdentityHashMap<SourceRule, Run> runs = new IdentityHashMap<>();
        long stepsOnFacts;
        // A call that meets itself is repeated while that gives more answers.
        int rounds = 1;
        boolean isStatic;

        Call(Struct goal) {
            this.goal = goal;
        }

        /** What some steps of it cost on average. */
        long amortised(long steps) {
            return isStatic ? (long) (steps * NOVELTY[Math.min(NOVELTY.length - 1, constants(goal))]) : steps;
        }

        private static int constants(Term term) {
            return !(term instanceof Struct struct)
                    ? 0
                    : struct.arity() == 0
                            ? 1
                            : struct.args().stream().mapToInt(Call::constants).sum();
        }
    }

    /** {@code called} has the names of all relations below it. */
    private record Question(Scene scene, Call root, Set<String> called) {}

    /** A rule as the prover keeps it: one body for each way through its {@code or}s. */
    private record Compiled(List<List<Formula>> bodies, long renaming) {}

    private final Map<String, List<SourceRule>> rules = new HashMap<>();
    private final Map<String, List<Struct>> facts = new HashMap<>();
    private final IdentityHashMap<SourceRule, Compiled> compiled = new IdentityHashMap<>();
    private final Map<Struct, Call> forEver = new HashMap<>();
    private final Map<Scene, Map<Struct, Call>> inScenes = new HashMap<>();
    private final Map<Struct, Call> open = new HashMap<>();
    private final Set<Struct> reentered = new HashSet<>();
    private final List<Question> questions = new ArrayList<>();
    private final Budget budget;
    private Scene scene = new Scene(Set.of(), List.of(), List.of());
    private long spent;
    private long limit;
    private double whole;
    private boolean guessed;

    GgpBaseCostModel(List<SourceRule> program, Budget budget) {
        this.budget = budget;
        program.forEach(this::add);
    }

    @Override
    public void add(SourceRule rule) {
        if (rule.body().isEmpty()) {
            facts.computeIfAbsent(rule.head().name(), unused -> new ArrayList<>())
                    .add(rule.head());
        } else {
            rules.computeIfAbsent(rule.head().name(), unused -> new ArrayList<>())
                    .add(rule);
        }
    }

    @Override
    public void replace(SourceRule rule, List<SourceRule> others) {
        List<SourceRule> own = requireNonNull(rules.get(rule.head().name()));
        own.remove(rule);
        own.addAll(others);
    }

    @Override
    public long play(List<Scene> scenes, long most) {
        questions.clear();
        guessed = false;
        double total = 0;
        int played = 0;
        for (; played < scenes.size() && total < most; played++) {
            Scene next = scenes.get(played);
            for (Struct goal : next.questions) {
                scene = next;
                long allowed = (long) Math.min(MAX_QUESTION / Math.min(1, next.weight), 1 + most / next.weight);
                OptionalLong steps = limited(allowed, () -> {
                    Call root = call(goal);
                    Set<Call> below = new HashSet<>();
                    long all = (long) ANSWER * root.answers.size() + steps(List.of(root), below, null);
                    questions.add(new Question(
                            next,
                            root,
                            below.stream().map(call -> call.goal.name()).collect(Collectors.toSet())));
                    return all;
                });
                guessed |= steps.isEmpty();
                total += next.weight * ((long) FLUENT * next.atoms.size() + steps.orElse(allowed));
            }
        }
        guessed |= played < scenes.size();
        whole = total;
        return (long) (total * scenes.size() / Math.max(1, played));
    }

    @Override
    public boolean hasGuessed() {
        return guessed;
    }

    /** The answers to a call in a scene; none if they cost too much. */
    List<Struct> answers(Scene in, Struct goal) {
        List<Struct> found = new ArrayList<>();
        scene = in;
        limited(MAX_QUESTION, () -> found.addAll(call(goal).answers) ? 1 : 0);
        return found;
    }

    /** What a question costs without one rule, and the calls that this rule would have to serve there. */
    private record Setting(Question question, Set<Call> paidFor, List<Call> served, long present) {}

    @Override
    public Optional<Gauge> gauge(SourceRule rule) {
        List<Setting> sample = new ArrayList<>();
        double own = 0;
        long sampled = 0;
        for (Question question : questions) {
            scene = question.scene();
            Set<Call> paidFor = new LinkedHashSet<>();
            if (question.called().contains(rule.head().name())
                    && limited(MAX_QUESTION, () -> steps(List.of(question.root()), paidFor, rule))
                            .isPresent()) {
                List<Call> served = paidFor.stream()
                        .filter(call -> call.goal.name().equals(rule.head().name()))
                        .toList();
                long present = limited(MAX_QUESTION, () -> serving(served, paidFor, call -> run(call, rule)))
                        .orElse(MAX_QUESTION);
                own += scene.weight * present;
                if (present > 0 && (sample.size() < LEAST_QUESTIONS || sampled < MEASURE)) {
                    sample.add(new Setting(question, paidFor, served, present));
                    sampled += present;
                }
            }
        }
        return Optional.<Gauge>of(new RuleGauge(own / whole, sample)).filter(gauge -> !sample.isEmpty());
    }

    private final class RuleGauge implements Gauge {
        private final double share;
        private final List<Setting> sample;

        RuleGauge(double share, List<Setting> sample) {
            this.share = share;
            this.sample = sample;
        }

        @Override
        public double share() {
            return share;
        }

        @Override
        public double ratio(List<SourceRule> candidates, double most) {
            double present = sample.stream()
                    .mapToDouble(one -> one.question().scene().weight * one.present())
                    .sum();
            double total = 0;
            for (Setting one : sample) {
                scene = one.question().scene();
                long allowed = 1 + (long) ((most * present - total) / scene.weight);
                total += scene.weight
                        * limited(
                                        allowed,
                                        () -> serving(one.served(), one.paidFor(), call -> {
                                            Run run = new Run();
                                            candidates.forEach(
                                                    candidate -> resolve(candidate, call.goal, run, answer -> {}));
                                            return run;
                                        }))
                                .orElse(allowed);
                if (total >= most * present) {
                    break;
                }
            }
            return total / present;
        }
    }

    /** The steps of one run for each call, and of all calls below them that are not paid for. */
    private long serving(List<Call> calls, Set<Call> paidFor, Function<Call, Run> runs) {
        long steps = 0;
        List<Call> below = new ArrayList<>();
        for (Call call : calls) {
            Run run = runs.apply(call);
            // A call that reads no fluent with one form of the rule may read some with another.
            boolean forGood = call.isStatic && run.callees.stream().allMatch(callee -> callee.isStatic);
            steps += forGood ? call.amortised(call.rounds * run.steps) : call.rounds * run.steps;
            below.addAll(run.callees);
        }
        return steps + steps(below, new HashSet<>(paidFor), null);
    }

    /** The steps of all calls from the roots on that are not {@code seen} yet, leaving out one rule. */
    private long steps(List<Call> roots, Set<Call> seen, @Nullable SourceRule without) {
        long steps = 0;
        Deque<Call> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Call call = pending.pop();
            budget.spend(60);
            if (seen.add(call)) {
                long own = call.stepsOnFacts;
                for (Run run : runsWithout(without, call)) {
                    own += run.steps;
                    pending.addAll(run.callees);
                }
                steps += call.amortised(call.rounds * own);
            }
        }
        return steps;
    }

    @SuppressWarnings("ReferenceEquality") // Rules are large, and each is one object.
    private List<Run> runsWithout(@Nullable SourceRule without, Call call) {
        List<Run> runs = new ArrayList<>();
        for (SourceRule rule : rulesFor(call.goal)) {
            if (rule != without) {
                runs.add(run(call, rule));
            }
        }
        return runs;
    }

    private Run run(Call call, SourceRule rule) {
        Run run = call.runs.get(rule);
        if (run == null) {
            run = new Run();
            resolve(rule, call.goal, run, answer -> {});
            call.runs.put(rule, run);
        }
        return run;
    }

    private OptionalLong limited(long most, LongSupplier action) {
        spent = 0;
        limit = most;
        open.clear();
        reentered.clear();
        try {
            return OptionalLong.of(action.getAsLong());
        } catch (TooCostly stopped) {
            return OptionalLong.empty();
        }
    }

    private void charge(Run run, long steps) {
        run.steps += steps;
        spent += steps;
        budget.spend(steps / 2);
        if (spent >= limit) {
            throw new TooCostly();
        }
    }

    private List<SourceRule> rulesFor(Struct goal) {
        return rules.getOrDefault(goal.name(), List.of());
    }

    private Call call(Struct goal) {
        Map<Struct, Call> inScene = inScenes.computeIfAbsent(scene, unused -> new HashMap<>());
        Call known = forEver.getOrDefault(goal, inScene.get(goal));
        if (known != null) {
            return known;
        }
        Call call = new Call(goal);
        Call running = open.putIfAbsent(goal, call);
        if (running != null) {
            reentered.add(goal);
            return running;
        }
        long before = spent;
        boolean isInput =
                goal.signature().equals(Keywords.TRUE) || goal.signature().equals(Keywords.DOES);
        readFacts(call, isInput);
        for (int answers = -1; call.answers.size() > answers && (answers < 0 || reentered.contains(goal)); ) {
            call.rounds += answers < 0 ? 0 : 1;
            answers = call.answers.size();
            for (SourceRule rule : rulesFor(goal)) {
                Run run = new Run();
                resolve(rule, goal, run, call.answers::add);
                call.runs.put(rule, run);
            }
        }
        open.remove(goal);
        reentered.remove(goal);
        call.isStatic = !isInput
                && call.runs.values().stream()
                        .flatMap(run -> run.callees.stream())
                        .allMatch(callee -> callee.isStatic || callee.equals(call));
        // Inside a recursion that has not settled, the answers may be incomplete.
        if (reentered.isEmpty()) {
            (call.isStatic ? forEver : inScene).put(goal, call);
        }
        spent = before + call.amortised(spent - before);
        return call;
    }

    private void readFacts(Call call, boolean isInput) {
        List<Struct> all = isInput ? scene.atoms : facts.getOrDefault(call.goal.name(), List.of());
        budget.spend(200 + 15L * all.size());
        all.stream().filter(fact -> Unifier.mayOverlap(call.goal, fact)).forEach(call.answers::add);
        int tried = !isInput
                ? all.size()
                : call.goal.signature().equals(Keywords.TRUE) ? scene.state.size() : scene.joint.size();
        call.stepsOnFacts = NEW_CALL + (long) CLAUSE * tried + (long) (MATCH + RESULT - ANSWER) * call.answers.size();
    }

    private void resolve(SourceRule rule, Struct goal, Run run, Consumer<Struct> answers) {
        Compiled kept = compiled.computeIfAbsent(rule, GgpBaseCostModel::compile);
        charge(run, kept.renaming() + (long) CLAUSE * kept.bodies().size());
        Map<Variable, Term> values = new HashMap<>();
        if (Unifier.mayOverlap(rule.head(), goal) && Calls.pass(rule.head(), goal, values)) {
            for (List<Formula> body : kept.bodies()) {
                charge(run, MATCH);
                solve(body, 0, values, run, known -> {
                    charge(run, RESULT + BINDING * known.size() + copying(rule.head()));
                    Optional.of(Calls.instance(rule.head(), known))
                            .filter(answer -> Unifier.mayOverlap(goal, answer))
                            .ifPresent(answers);
                });
            }
        }
    }

    private void solve(
            List<Formula> body, int at, Map<Variable, Term> values, Run run, Consumer<Map<Variable, Term>> results) {
        if (at == body.size()) {
            results.accept(values);
        } else if (body.get(at) instanceof Formula.Sentence sentence) {
            for (Struct answer : ask(sentence.atom(), values, run)) {
                charge(run, (long) BINDING * values.size());
                Calls.extend(values, sentence.atom(), answer)
                        .ifPresent(more -> solve(body, at + 1, more, run, results));
            }
        } else if (passes(body.get(at), values, run)) {
            solve(body, at + 1, values, run, results);
        }
    }

    private boolean passes(Formula test, Map<Variable, Term> values, Run run) {
        if (test instanceof Formula.Not not) {
            charge(run, TEST + COMPOUND);
            return not.operand() instanceof Formula.Sentence inner
                    ? ask(inner.atom(), values, run).isEmpty()
                    : !passes(not.operand(), values, run);
        }
        Struct sides = Calls.instance(test.asTerm(), values);
        charge(run, TEST + copying(test.asTerm()));
        return !sides.arg(0).equals(sides.arg(1));
    }

    private List<Struct> ask(Struct atom, Map<Variable, Term> values, Run run) {
        Struct goal = Calls.instance(atom, values);
        Call call = call(goal);
        run.callees.add(call);
        charge(run, CALL + copying(atom) + 2 * copying(goal) + (long) ANSWER * call.answers.size());
        return List.copyOf(call.answers);
    }

    /** To substitute or rename, the prover builds each compound term with a variable anew, and looks it up in a pool. */
    private static long copying(Term term) {
        if (!(term instanceof Struct struct) || struct.isGround()) {
            return 0;
        }
        long steps = COMPOUND;
        for (Term arg : struct.args()) {
            steps += ARGUMENT + copying(arg);
        }
        return steps;
    }

    private static Compiled compile(SourceRule rule) {
        List<List<Formula>> bodies = List.of(List.of());
        for (Formula formula : rule.body()) {
            List<Formula> ways = formula instanceof Formula.Junction junction ? junction.operands() : List.of(formula);
            bodies = bodies.stream()
                    .flatMap(body -> ways.stream()
                            .map(way ->
                                    Stream.concat(body.stream(), Stream.of(way)).toList()))
                    .limit(MAX_COPIES)
                    .toList();
        }
        long renaming = bodies.stream()
                .map(body -> rule.with(rule.head(), body).asTerm())
                .mapToLong(term ->
                        copying(term) + (long) VARIABLE * term.variables().size())
                .sum();
        return new Compiled(bodies.stream().map(Ordering::bindersFirst).toList(), renaming);
    }
}
