package gdlanalyze.analyses.check.abstraction;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.kernel.AbstractionCheck;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Lowering;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A small game that can do all that a real one can, as far as one {@link Aspect} goes. So what never happens in it never happens in the real one.
 *
 * <p>It keeps the {@link Clockwork}. All other conditions are grouped into {@link Question}s. Those near the keywords are answered by their own
 * rules. Each of the others is a fluent that starts with its real answer, and is then set at will by a role of its own, an oracle. The real roles have one move.
 */
public final class Abstraction {
    private static final int MAX_ORACLES = 80;
    private static final int BELOW_LEGAL = 3;
    private static final int MAX_CASES = 64;
    private static final int MAX_QUESTIONS = 400;
    private static final Struct YES = AbstractionCheck.YES;
    private static final Struct NO = AbstractionCheck.NO;

    /** What it keeps besides {@code terminal}. Without its rules for {@code legal}, a role can always move. */
    public enum Aspect {
        ENDING(List.of(Target.LOOP)),
        MOVES(List.of(Target.DEADLOCK)),
        GOALS(List.of(Target.GOAL_MISSING, Target.GOAL_AMBIGUOUS, Target.GOAL_RANGE));

        @SuppressWarnings("ImmutableEnumChecker")
        final List<Target> targets;

        Aspect(List<Target> targets) {
            this.targets = targets;
        }

        /** None for a target that no abstraction can exclude. */
        public static Optional<Aspect> of(Target target) {
            return Stream.of(values())
                    .filter(aspect -> aspect.targets.contains(target))
                    .findFirst();
        }
    }

    private final Game real;
    private final RuleMachine machine;
    private final Inference domains;
    private final Clockwork clockwork;
    private final Set<Signature> recursive;
    private final int depth;
    private final Budget budget;
    private final List<Rule> rules = new ArrayList<>();
    private final Map<Question, Struct> answers = new HashMap<>();
    // The conditions keep their order here, since that decides what it costs to evaluate them.
    private final Map<Struct, List<Literal>> meanings = new LinkedHashMap<>();
    private final Set<Signature> copied = new HashSet<>();
    private final Set<Signature> copiedFluents = new HashSet<>();
    // Breadth first, so that a question is met first where it is nearest.
    private final Deque<Runnable> pending = new ArrayDeque<>();
    private final Map<Struct, Struct> oracles = new HashMap<>();
    private final Aspect aspect;
    private final Set<Struct> start;
    private boolean isCoarse;

    /**
     * Questions are answered by their rules up to {@code depth} steps from a keyword.
     *
     * @throws LimitReached if it would be large
     */
    public Abstraction(RuleMachine machine, Inference domains, Aspect aspect, int depth, Budget budget) {
        this.real = machine.game();
        this.machine = machine;
        this.domains = domains;
        this.depth = depth;
        this.aspect = aspect;
        this.budget = budget;
        budget.spend(2000L * real.program().size());
        machine.charge(budget);
        this.start = machine.initialState();
        this.clockwork =
                new Clockwork(real, domains.atoms().argument(Keywords.TRUE, 0).names());
        this.recursive = real.graph().recursive();
        real.roles().forEach(role -> fact(Keywords.atom(Keywords.ROLE, role)));
        addKeywords();
        while (!pending.isEmpty()) {
            pending.remove().run();
        }
    }

    /** Its first roles are the real ones. */
    public Game game() {
        return new Game(
                new RuleSheet(
                        Dialect.KIF, rules.stream().map(SourceRule::of).toList(), Map.of(), List.of(), Lowering.NONE),
                rules);
    }

    /** What the kernel must check of it. */
    AbstractionCheck.Claim claim() {

        return new AbstractionCheck.Claim(
                rules,
                meanings,
                oracles,
                aspect == Aspect.ENDING ? Set.of() : Set.of(aspect == Aspect.MOVES ? Keywords.LEGAL : Keywords.GOAL));
    }

    /** Whether the kernel accepts a claim about the real game. */
    boolean isAccepted(AbstractionCheck.Claim claim, Budget checking) {
        machine.charge(checking);
        return new AbstractionCheck(real, domains, this::holdsAtFirst, claim, checking).passes();
    }

    private boolean holdsAtFirst(List<Literal> conditions) {
        return !machine.in(start)
                .conclusions(new Rule(YES, conditions, Span.START))
                .isEmpty();
    }

    /** Whether a greater depth would say more. */
    boolean isCoarse() {
        return isCoarse;
    }

    private void addKeywords() {
        Struct terminal = Keywords.atom(Keywords.TERMINAL);
        add(terminal, List.of(holds(terminal)), 0);
        for (Struct role : real.roles()) {
            add(
                    Keywords.atom(Keywords.LEGAL, role, YES),
                    aspect == Aspect.MOVES
                            ? List.of(holds(Keywords.atom(Keywords.LEGAL, role, new Variable("?move"))))
                            : List.of(),
                    0);
        }
        for (Rule goal : aspect == Aspect.GOALS ? real.graph().rulesOf(Keywords.GOAL) : List.<Rule>of()) {
            add(goal.head(), goal.body(), 1);
        }
    }

    /** A rule with this head, and with the abstract form of a real body, for each value of the variables that its questions share. */
    private void add(Struct head, List<Literal> body, int level) {
        Map<Variable, Domain> values = domains.variables(body);
        Set<Variable> given = new LinkedHashSet<>(head.variables());
        body.stream()
                .flatMap(condition -> condition.variables().stream())
                .filter(variable -> requireNonNull(values.get(variable))
                        .terms(real.roles().size())
                        .filter(real.roles()::containsAll)
                        .isPresent())
                .forEach(given::add);
        List<List<Literal>> parts = Question.parts(body, given);
        given.removeIf(variable -> parts.stream()
                .filter(part -> !isKept(part))
                .flatMap(List::stream)
                .noneMatch(condition -> condition.variables().contains(variable)));
        for (Map<Variable, Term> chosen : cases(given, values)) {
            budget.spend(20_000L * (1 + body.size()));
            Function<Variable, Term> value = variable -> chosen.getOrDefault(variable, variable);
            List<Literal> conditions = new ArrayList<>();
            for (List<Literal> part : parts) {
                List<Literal> instance = part.stream()
                        .map(condition -> condition.substitute(value))
                        .toList();
                conditions.addAll(isKept(part) ? copy(instance) : List.of(ask(instance, level)));
            }
            rules.add(new Rule(head.substitute(value), conditions, Span.START));
        }
    }

    private boolean isKept(List<Literal> part) {
        return part.stream().allMatch(clockwork::has);
    }

    private static List<Map<Variable, Term>> cases(Set<Variable> variables, Map<Variable, Domain> values) {
        List<Map<Variable, Term>> cases = List.of(Map.of());
        for (Variable variable : variables) {
            List<Struct> terms = requireNonNull(values.get(variable))
                    .terms(MAX_CASES / Math.max(1, cases.size()))
                    .orElseThrow(Abstraction::tooLarge);
            List<Map<Variable, Term>> more = new ArrayList<>();
            for (Map<Variable, Term> chosen : cases) {
                for (Struct term : terms) {
                    more.add(new HashMap<>(chosen));
                    more.get(more.size() - 1).put(variable, term);
                }
            }
            cases = more;
        }
        return cases;
    }

    private Literal ask(List<Literal> part, int level) {
        // A negation that stands alone has no variable left.
        if (part.size() == 1 && part.get(0) instanceof Literal.Atom atom && !atom.positive()) {
            return new Literal.Atom(answer(List.of(holds(atom.atom())), level), false, Span.START);
        }
        return holds(answer(part, level));
    }

    private Struct answer(List<Literal> conditions, int level) {
        Question question = Question.of(conditions);
        Struct known = answers.get(question);
        if (known != null) {
            return known;
        }
        Struct name = Struct.of(Signature.generatedName("question", answers.size()));
        Optional<Struct> atom = question.atom()
                .filter(one -> !one.signature().equals(Keywords.TRUE) && !recursive.contains(one.signature()));
        // Whether a role can move is the very question, however far from the keyword it is asked. How it can seldom
        // matters.
        boolean ofMoves =
                atom.filter(one -> one.signature().equals(Keywords.LEGAL)).isPresent();
        boolean opens = atom.isPresent() && (level <= depth || ofMoves);
        isCoarse |= atom.isPresent() && !opens;
        Struct answer = opens ? name : Keywords.atom(Keywords.TRUE, name);
        answers.put(question, answer);
        meanings.put(answer, conditions);
        if (opens) {
            pending.add(() -> clockwork
                    .rulesFor(atom.orElseThrow())
                    .forEach(rule -> add(name, rule.body(), ofMoves ? BELOW_LEGAL : level + 1)));
        } else {
            addOracle(name, conditions);
        }
        if (answers.size() > MAX_QUESTIONS || oracles.size() > MAX_ORACLES) {
            throw tooLarge();
        }
        return answer;
    }

    private void addOracle(Struct fluent, List<Literal> conditions) {
        Struct oracle = Struct.of(Signature.generatedName("oracle", oracles.size()));
        oracles.put(Keywords.atom(Keywords.TRUE, fluent), oracle);
        fact(Keywords.atom(Keywords.ROLE, oracle));
        fact(Keywords.atom(Keywords.LEGAL, oracle, YES));
        fact(Keywords.atom(Keywords.LEGAL, oracle, NO));
        fact(Keywords.atom(Keywords.GOAL, oracle, Struct.of("0")));
        rules.add(new Rule(
                Keywords.atom(Keywords.NEXT, fluent),
                List.of(holds(Keywords.atom(Keywords.DOES, oracle, YES))),
                Span.START));
        pending.add(() -> {
            if (holdsAtFirst(conditions)) {
                fact(Keywords.atom(Keywords.INIT, fluent));
            }
        });
    }

    /** Conditions of the clockwork, with all the rules behind them. Relations get new names, since {@code role} must not list the oracles there. */
    private List<Literal> copy(List<Literal> conditions) {
        return conditions.stream()
                .map(condition -> condition instanceof Literal.Atom atom
                        ? new Literal.Atom(copy(atom.atom()), atom.positive(), Span.START)
                        : condition)
                .toList();
    }

    private Struct copy(Struct atom) {
        if (!atom.signature().equals(Keywords.TRUE)) {
            if (copied.add(atom.signature())) {
                pending.add(() -> real.graph()
                        .rulesOf(atom.signature())
                        .forEach(rule -> rules.add(new Rule(copy(rule.head()), copy(rule.body()), Span.START))));
            }
            return new Struct(AbstractionCheck.COPY + atom.name(), atom.args());
        }
        Signature fluent = ((Struct) atom.arg(0)).signature();
        if (copiedFluents.add(fluent)) {
            Struct init = Keywords.atom(Keywords.INIT, fluent.generalAtom());
            pending.add(() -> Stream.concat(clockwork.rulesFor(init).stream(), clockwork.updates(fluent).stream())
                    .forEach(rule -> rules.add(new Rule(rule.head(), copy(rule.body()), Span.START))));
        }
        return atom;
    }

    private void fact(Struct head) {
        rules.add(new Rule(head, List.of(), Span.START));
    }

    private static Literal holds(Struct atom) {
        return new Literal.Atom(atom, true, Span.START);
    }

    private static LimitReached tooLarge() {
        return new LimitReached(Stop.size("the abstraction would be too large"));
    }
}
