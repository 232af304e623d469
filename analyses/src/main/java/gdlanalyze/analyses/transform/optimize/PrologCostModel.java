package gdlanalyze.analyses.transform.optimize;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs rules as a Prolog-like player does, depth first and from left to right, and counts the steps. It is the cost model
 * of the optimiser, and nothing rests on its answers. It keeps a table for each call of a recursive relation.
 */
final class PrologCostModel {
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
    private static final Variable HOLE = new Variable("?");

    /** A state and the joint move made in it, if any, with the facts looked up so far. */
    static final class Scene {
        final Set<Struct> state;
        final List<Struct> joint;
        /** How much it counts. Endings are rare but can cost the most, so some are always sampled. */
        double weight = 1;

        final List<Struct> atoms = new ArrayList<>();
        private final Map<Struct, List<Struct>> matches = new HashMap<>();
        // The answers to recursive calls. They are the same for all equivalent rules.
        private final Map<Struct, Set<Struct>> tables = new HashMap<>();

        Scene(Set<Struct> state, List<Struct> joint, List<Struct> roles) {
            this.state = state;
            this.joint = joint;
            TermOrder.sorted(state).forEach(fluent -> atoms.add(Keywords.atom(Keywords.TRUE, fluent)));
            IntStream.range(0, joint.size())
                    .forEach(role -> atoms.add(Keywords.atom(Keywords.DOES, roles.get(role), joint.get(role))));
        }
    }

    /** One call of a rule. {@code once} says that the caller stops at the first answer. */
    record Call(Scene scene, Struct goal, boolean once) {}

    /** How often a rule was called, what it cost with all that it calls, and a fair sample of the calls. */
    static final class Usage {
        final List<Call> calls = new ArrayList<>();
        long count;
        long cost;
        double weighted;

        long perCall() {
            return 1 + cost / count;
        }
    }

    /** A measurement has passed its limit. */
    private static final class TooCostly extends RuntimeException {
        TooCostly() {
            super(null, null, false, false);
        }
    }

    private final List<Struct> roles;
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

    PrologCostModel(List<Struct> roles, List<SourceRule> program, Budget budget) {
        this.roles = roles;
        this.budget = budget;
        this.recursive = SourceRule.dependencies(program).recursive();

        program.forEach(this::add);
    }

    /** The steps that a budget still pays for. */
    static long affordable(Budget budget) {
        return budget.workLeft() / WORK_PER_STEP;
    }

    void add(SourceRule rule) {
        if (rule.body().isEmpty()) {
            facts.computeIfAbsent(rule.relation(), unused -> new ArrayList<>()).add(rule.head());
        } else {
            rules.computeIfAbsent(rule.relation(), unused -> new ArrayList<>()).add(rule);
        }
    }

    /** Later measurements call the others in the place of a rule. */
    void replace(SourceRule rule, List<SourceRule> others) {
        List<SourceRule> own = requireNonNull(rules.get(rule.relation()));
        int at = own.indexOf(rule);
        own.remove(at);
        own.addAll(at, others);
    }

    /**
     * The cost of what a player asks in each scene. Once that passes {@code most}, the other scenes are taken to cost as
     * much as those so far. It fills in how each rule is used.
     */
    long play(List<Scene> scenes, long most, IdentityHashMap<SourceRule, Usage> usage) {
        profile = usage;
        long total = 0;
        int played = 0;
        while (played < scenes.size() && total < most) {
            Scene next = scenes.get(played++);
            scene = next;
            tabled.clear();
            List<Struct> goals = new ArrayList<>(List.of(Keywords.atom(Keywords.TERMINAL)));
            long own = (long) FLUENT * next.state.size();
            roles.forEach(role ->
                    goals.add(Keywords.atom(next.joint.isEmpty() ? Keywords.GOAL : Keywords.LEGAL, role, HOLE)));
            goals.addAll(next.joint.isEmpty() ? List.of() : List.of(Keywords.atom(Keywords.NEXT, HOLE)));
            for (Struct goal : goals) {
                own += limited(
                        (long) Math.min(MAX_QUESTION / Math.min(1, next.weight), 1 + most / next.weight),
                        () -> call(goal, goal.arity() == 0, answer -> goal.arity() == 0));
            }
            total += (long) (next.weight * own);
        }
        profile = null;
        double whole = scenes.size() / Math.max(1.0, played);
        usage.values().forEach(one -> one.weighted *= whole);
        return (long) (whole * total);
    }

    /** Like {@link #play}, but it notes what each pattern of call gives and costs. */
    long observe(List<Scene> scenes, long most, Observed into) {
        observed = into;
        long total = play(scenes, most, new IdentityHashMap<>());
        observed = null;
        into.endRun();
        return total;
    }

    /** What some calls cost with the given rules alone, up to {@code most}. Each answer is charged too, since the caller goes on with it. */
    long measure(List<SourceRule> candidates, List<Call> calls, int perAnswer, long most) {
        return limited(
                most,
                () -> calls.forEach(call -> {
                    scene = call.scene();
                    tabled.clear();
                    for (SourceRule rule : candidates) {
                        if (resolve(rule, call.goal(), call.once(), answer -> charge(perAnswer) || call.once())) {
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
        if (!pass(rule.head(), goal, values)) {
            return false;
        }
        Usage usage = profile == null ? null : profile.computeIfAbsent(rule, unused -> new Usage());
        if (usage != null && usage.count++ < KEPT_CALLS) {
            usage.calls.add(new Call(scene, goal, once));
        } else if (usage != null && random.nextLong(usage.count) < KEPT_CALLS) {
            usage.calls.set(random.nextInt(KEPT_CALLS), new Call(scene, goal, once));
        }
        long[] own = {-cost};
        try {
            return solve(rule.body(), 0, values, once, known -> {
                long before = cost;
                Struct answer = instance(rule.head(), known);
                boolean enough = Unifier.mayOverlap(goal, answer) && sink.test(answer);
                own[0] -= cost - before;
                return enough;
            });
        } finally {
            if (usage != null) {
                usage.cost += own[0] + cost;
                usage.weighted += scene.weight * (own[0] + cost);
            }
        }
    }

    /** Gives the variables of a head what the call knows of them. */
    private static boolean pass(Term head, Term goal, Map<Variable, Term> values) {
        if (head instanceof Variable variable && !(goal instanceof Variable)) {
            Term known = values.putIfAbsent(variable, goal);
            return known == null || Unifier.mayOverlap(known, goal);
        }
        boolean fits = true;
        for (int i = 0;
                fits && head instanceof Struct pattern && goal instanceof Struct given && i < pattern.arity();
                i++) {
            fits = pass(pattern.arg(i), given.arg(i), values);
        }
        return fits;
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
                Map<Variable, Term> more = new HashMap<>(values);
                more.values().removeIf(value -> !value.isGround());
                return Unifier.match(atom, answer, more) && rest.test(more);
            };
            boolean last = once && at + 1 == body.size();
            return observed == null
                    ? call(instance(atom, values), last, proceed)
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
        Struct sides = instance(formula.asTerm(), values);
        return !sides.arg(0).equals(sides.arg(1)) && rest.test(values);
    }

    private boolean observedCall(
            Struct atom, Map<Variable, Term> values, boolean once, Predicate<Struct> sink, Observed into) {
        long[] work = {-cost};
        long[] answers = {0};
        try {
            return call(instance(atom, values), once, answer -> {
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
                            values.getOrDefault(variable, HOLE).isGround() ? AnswerCounts.GIVEN : AnswerCounts.FREE),
                    (work[0] + cost) * (cost >= limit ? UNFINISHED : 1),
                    answers[0]);
        }
    }

    private static Struct instance(Struct term, Map<Variable, Term> values) {
        return term.substitute(variable -> values.getOrDefault(variable, HOLE));
    }
}
