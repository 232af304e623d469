package gdlanalyze.analyses.transform.optimize;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs rules as a Prolog-like player does, depth first and from left to right, and counts the steps. It keeps a table for each call of a recursive relation.
 */
final class PrologCostModel implements CostModel {
    static final int CALL = 30;
    static final int CLAUSE = 12;
    private static final int MISMATCH = 1;
    static final int ANSWER = 10;
    static final int NEW_TABLE = 1500;
    private static final int TABLE_CALL = 250;
    static final int TABLE_ANSWER = 150;
    // What a player pays for each fluent, whatever the rules: to store it, and to collect it again.
    private static final int FLUENT = 600;
    static final int LOOKUP = 50;
    private static final int KEPT_CALLS = 24;
    private static final int WORK_PER_STEP = 12;
    // The work of a step covers copying this many values, and each further one costs extra.
    private static final int USUAL_VARIABLES = 24;
    private static final long COPYING_WORK = 40;
    private static final int OBSERVING_WORK = 300;
    // A call that the limit cut off is taken to cost this many times as much.
    private static final int UNFINISHED = 4;
    // One question is not followed further than this.
    static final long MAX_QUESTION = 4_000_000;
    private static final int PER_ANSWER = 40;
    // A rule is measured on as many of its calls as cost about this much.
    private static final long MEASURE = 150_000;

    /** One call of a rule. {@code once} says that the caller stops at the first answer. */
    private record Call(Scene scene, Struct goal, boolean once) {}

    /** How often a rule was called, what it cost with all that it calls, and a fair sample of the calls. */
    private static final class Usage {
        final List<Call> calls = new ArrayList<>();
        long count;
        long cost;
        double weighted;

        long perCall() {
            return 1 + cost / count;
        }
    }

    private final Set<Signature> recursive;
    private final Map<Signature, List<SourceRule>> rules = new HashMap<>();
    private final Map<Signature, List<Struct>> facts = new HashMap<>();
    private final Map<Struct, List<Struct>> matches = new HashMap<>();
    private final Set<Struct> tabled = new HashSet<>();
    private final Set<Struct> running = new HashSet<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private final Budget budget;
    private Scene scene = new Scene(Set.of(), List.of(), List.of());
    private @Nullable IdentityHashMap<SourceRule, Usage> profile;
    private @Nullable Observed observed;
    private long cost;
    private long limit;
    private boolean looped;
    private boolean guessed;
    private final IdentityHashMap<SourceRule, Usage> usage = new IdentityHashMap<>();
    private long whole;

    PrologCostModel(List<SourceRule> program, Budget budget) {
        this.budget = budget;
        this.recursive = SourceRule.dependencies(program).recursive();

        program.forEach(this::add);
    }

    /** The steps that a budget still pays for. */
    static long affordable(Budget budget) {
        return budget.workLeft() / WORK_PER_STEP;
    }

    @Override
    public void add(SourceRule rule) {
        if (rule.body().isEmpty()) {
            facts.computeIfAbsent(rule.relation(), unused -> new ArrayList<>()).add(rule.head());
        } else {
            rules.computeIfAbsent(rule.relation(), unused -> new ArrayList<>()).add(rule);
        }
    }

    @Override
    public void replace(SourceRule rule, List<SourceRule> others) {
        List<SourceRule> own = requireNonNull(rules.get(rule.relation()));
        int at = own.indexOf(rule);
        own.remove(at);
        own.addAll(at, others);
    }

    @Override
    public long play(List<Scene> scenes, long most) {
        usage.clear();
        profile = usage;
        guessed = false;
        long total = 0;
        int played = 0;
        while (played < scenes.size() && total < most) {
            Scene next = scenes.get(played++);
            scene = next;
            tabled.clear();
            long own = (long) FLUENT * next.state.size();
            for (Struct goal : next.questions) {
                own += limited(
                        (long) Math.min(MAX_QUESTION / Math.min(1, next.weight), 1 + most / next.weight),
                        () -> call(goal, goal.arity() == 0, answer -> goal.arity() == 0));
            }
            total += (long) (next.weight * own);
        }
        profile = null;
        guessed |= played < scenes.size();
        double all = scenes.size() / Math.max(1.0, played);
        usage.values().forEach(one -> one.weighted *= all);
        whole = (long) (all * total);
        return whole;
    }

    @Override
    public boolean hasGuessed() {
        return guessed;
    }

    @Override
    public Optional<Gauge> gauge(SourceRule rule) {
        return Optional.ofNullable(usage.get(rule)).map(used -> {
            List<Call> calls = used.calls.subList(0, (int) Math.min(used.calls.size(), 2 + MEASURE / used.perCall()));
            Lazy<Long> present = new Lazy<>(() -> 1 + measure(List.of(rule), calls, MAX_QUESTION));
            return new Gauge() {
                @Override
                public double share() {
                    return used.weighted / Math.max(1, whole);
                }

                @Override
                public double ratio(List<SourceRule> candidates, double most) {
                    return measure(candidates, calls, 1 + (long) (most * present.get())) / (double) present.get();
                }
            };
        });
    }

    /** Like {@link #play}, but it notes what each pattern of call gives and costs. */
    long observe(List<Scene> scenes, long most, Observed into) {
        observed = into;
        long total = play(scenes, most);
        observed = null;
        into.endRun();
        return total;
    }

    /** What some calls cost with the given rules alone, up to {@code most}. Each answer is charged too, since the caller goes on with it. */
    private long measure(List<SourceRule> candidates, List<Call> calls, long most) {
        return limited(
                most,
                () -> calls.forEach(call -> {
                    scene = call.scene();
                    tabled.clear();
                    for (SourceRule rule : candidates) {
                        if (resolve(rule, call.goal(), call.once(), answer -> charge(PER_ANSWER) || call.once())) {
                            break;
                        }
                    }
                }));
    }

    private long limited(long most, Runnable action) {
        cost = 0;
        limit = most;
        running.clear();
        try {
            action.run();
        } catch (TooCostly stopped) {
            cost = most;
            guessed = true;
        }
        return cost;
    }

    private boolean charge(long units) {
        cost += units;
        budget.spend(WORK_PER_STEP * units);
        if (cost >= limit) {
            throw new TooCostly();
        }
        return false;
    }

    /** Gives each answer to {@code sink}, until that returns true. */
    private boolean call(Struct goal, boolean once, Predicate<Struct> sink) {
        charge(CALL);
        for (Struct fact : recursive.contains(goal.signature()) ? table(goal) : stored(goal)) {
            if (charge(ANSWER) || sink.test(fact)) {
                return true;
            }
        }
        for (SourceRule rule : recursive.contains(goal.signature())
                ? List.<SourceRule>of()
                : rules.getOrDefault(goal.signature(), List.of())) {
            if (resolve(rule, goal, once, sink)) {
                return true;
            }
        }
        return false;
    }

    /** Fills the table at the first call in a scene. A call that meets itself is repeated while that gives more answers. */
    private List<Struct> table(Struct goal) {
        Set<Struct> answers = scene.tables.computeIfAbsent(goal, unused -> new LinkedHashSet<>());
        looped |= running.contains(goal);
        charge(TABLE_CALL);
        if (tabled.add(goal)) {
            boolean outer = looped;
            running.add(goal);
            answers.addAll(stored(goal));
            int known;
            do {
                looped = false;
                known = answers.size();
                for (SourceRule rule : rules.getOrDefault(goal.signature(), List.of())) {
                    resolve(rule, goal, false, answer -> {
                        answers.add(answer);
                        return false;
                    });
                }
            } while (looped && answers.size() > known);
            running.remove(goal);
            looped |= outer;
            charge(NEW_TABLE + (long) TABLE_ANSWER * answers.size());
        }
        return List.copyOf(answers);
    }

    private List<Struct> stored(Struct goal) {
        Signature relation = goal.signature();
        boolean input = relation.equals(Keywords.TRUE) || relation.equals(Keywords.DOES);
        // The state changes too often for a player to index it well.
        charge(relation.equals(Keywords.TRUE) ? LOOKUP + scene.atoms.size() / 8 : 0);
        List<Struct> all = input ? scene.atoms : facts.getOrDefault(relation, List.of());
        return all.isEmpty()
                ? all
                : (input ? scene.matches : matches).computeIfAbsent(goal, unused -> {
                    budget.spend(15L * all.size());
                    return all.stream()
                            .filter(fact -> Unifier.mayOverlap(goal, fact))
                            .toList();
                });
    }

    private boolean resolve(SourceRule rule, Struct goal, boolean once, Predicate<Struct> sink) {
        if (!Unifier.mayOverlap(rule.head(), goal)) {
            return charge(MISMATCH);
        }
        charge(CLAUSE);
        Map<Variable, Term> values = new HashMap<>();
        if (!Calls.pass(rule.head(), goal, values)) {
            return false;
        }
        Usage used = profile == null ? null : profile.computeIfAbsent(rule, unused -> new Usage());
        if (used != null && used.count++ < KEPT_CALLS) {
            used.calls.add(new Call(scene, goal, once));
        } else if (used != null && random.nextLong(used.count) < KEPT_CALLS) {
            used.calls.set(random.nextInt(KEPT_CALLS), new Call(scene, goal, once));
        }
        long[] own = {-cost};
        try {
            return solve(rule.body(), 0, values, once, known -> {
                long before = cost;
                Struct answer = Calls.instance(rule.head(), known);
                boolean enough = Unifier.mayOverlap(goal, answer) && sink.test(answer);
                own[0] -= cost - before;
                return enough;
            });
        } finally {
            if (used != null) {
                used.cost += own[0] + cost;
                used.weighted += scene.weight * (own[0] + cost);
            }
        }
    }

    private boolean solve(
            List<Formula> body, int at, Map<Variable, Term> values, boolean once, Predicate<Map<Variable, Term>> sink) {
        if (at == body.size()) {
            return sink.test(values);
        }
        Formula formula = body.get(at);
        Predicate<Map<Variable, Term>> rest = known -> solve(body, at + 1, known, once, sink);
        if (formula instanceof Formula.Sentence sentence) {
            Struct atom = sentence.atom();
            Predicate<Struct> proceed = answer -> {
                budget.spend(COPYING_WORK * Math.max(0, values.size() - USUAL_VARIABLES));
                return Calls.extend(values, atom, answer).filter(rest).isPresent();
            };
            boolean last = once && at + 1 == body.size();
            return observed == null
                    ? call(Calls.instance(atom, values), last, proceed)
                    : observedCall(atom, values, last, proceed, observed);
        }
        charge(ANSWER);
        if (formula instanceof Formula.Not not) {
            return !solve(List.of(not.operand()), 0, values, true, any -> true) && rest.test(values);
        }
        if (formula instanceof Formula.Junction junction) {
            return junction.all()
                    ? solve(junction.operands(), 0, values, once, rest)
                    : junction.operands().stream().anyMatch(branch -> solve(List.of(branch), 0, values, once, rest));
        }
        Struct sides = Calls.instance(formula.asTerm(), values);
        return !sides.arg(0).equals(sides.arg(1)) && rest.test(values);
    }

    private boolean observedCall(
            Struct atom, Map<Variable, Term> values, boolean once, Predicate<Struct> sink, Observed into) {
        long[] work = {-cost};
        long[] answers = {0};
        try {
            return call(Calls.instance(atom, values), once, answer -> {
                answers[0]++;
                work[0] += cost;
                try {
                    return sink.test(answer);
                } finally {
                    work[0] -= cost;
                }
            });
        } finally {
            budget.spend(OBSERVING_WORK);
            into.note(
                    atom.substitute(variable ->
                            values.getOrDefault(variable, Scene.HOLE).isGround()
                                    ? AnswerCounts.GIVEN
                                    : AnswerCounts.FREE),
                    (work[0] + cost) * (cost >= limit ? UNFINISHED : 1),
                    answers[0]);
        }
    }
}
