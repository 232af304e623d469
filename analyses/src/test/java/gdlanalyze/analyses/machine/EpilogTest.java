package gdlanalyze.analyses.machine;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.facade.GameReport;
import gdlanalyze.analyses.facade.Section;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.analyses.verify.Claim;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.samples.Samples;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the translation of Epilog with its update rule, applied directly to the clauses. */
class EpilogTest {
    private static final String COUNTING = """
            role(a) role(b) init(control(a)) init(heap(1,2)) init(heap(2,1)) init(heap(3,0))
            other(a,b) other(b,a) less(1,0) less(2,1) less(2,0)
            legal(take(H,N)) :- heap(H,M) & less(M,N)
            legal(pass) :- control(b) & ~taken(X)
            take(H,N) :: heap(H,M) ==> ~heap(H,M) & heap(H,N) & mark(H) & mark(1)
            take(H,N) :: turn
            pass :: turn & ~taken(0) & taken(0)
            mark(1) :: taken(1)
            turn :: control(R) & other(R,S) ==> ~control(R) & control(S)
            free(H) :- ~mark(H)
            busy :- heap(H,N) & distinct(N,0) & (free(H) | mark(H))
            terminal :- ~busy
            goal(R,N) :- control(R) & countofall(H,mark(H),N)
            """;

    /** Top-down and from left to right, over clauses that are parsed here and not by the reader. */
    private static final class Interpreter {
        final List<List<Struct>> views = new ArrayList<>();
        final List<List<List<Struct>>> updates = new ArrayList<>();
        Set<Struct> state = Set.of();
        private int copies;

        Interpreter(String text) {
            for (String line : text.lines()
                    .filter(one -> !one.startsWith("%") && !one.isBlank())
                    .toList()) {
                String[] sides = line.split(" :- | :: | ==> ", -1);
                if (line.contains("::")) {
                    updates.add(List.of(
                            atoms(sides[0]),
                            sides.length == 3 ? atoms(sides[1]) : List.of(),
                            atoms(sides[sides.length - 1])));
                } else if (sides.length == 2) {
                    views.add(atoms(sides[0] + " & " + sides[1]));
                } else {
                    Stream.of(line.split(" ", -1)).forEach(fact -> views.add(atoms(fact)));
                }
            }
        }

        static List<Struct> atoms(String text) {
            String prefix = text.replaceAll("\\b([A-Z]\\w*)", "?$1")
                    .replaceAll("(\\w+)\\(", "($1 ")
                    .replace(',', ' ')
                    .replaceAll("\\((\\([^|&]*) \\| ", "(either $1 ");
            return Stream.of(prefix.split(" & ", -1))
                    .map(part -> KifReader.read(
                                    "(holds " + (part.startsWith("~") ? "(no " + part.substring(1) + ")" : part) + ")")
                            .sheet()
                            .rules()
                            .get(0)
                            .head()
                            .arg(0))
                    .map(Struct.class::cast)
                    .toList();
        }

        Stream<Struct> solve(List<Struct> goals, Struct result) {
            if (goals.isEmpty()) {
                return Stream.of(result);
            }
            Struct goal = goals.get(0);
            return answers(goal).toList().stream().flatMap(answer -> {
                Unifier unifier = new Unifier();
                return unifier.unify(goal, answer)
                        ? solve(
                                goals.stream()
                                        .skip(1)
                                        .map(rest -> (Struct) unifier.resolve(rest))
                                        .toList(),
                                (Struct) unifier.resolve(result))
                        : Stream.empty();
            });
        }

        Stream<Struct> answers(Struct goal) {
            IntUnaryOperator number = i -> Integer.parseInt(goal.arg(i).toString());
            Function<Long, Stream<Struct>> result =
                    value -> Stream.of(Struct.of(goal.name(), goal.arg(0), goal.arg(1), Struct.of(value.toString())));
            return switch (goal.name()) {
                case "no" ->
                    Stream.of(goal)
                            .filter(same -> solve(List.of((Struct) goal.arg(0)), goal)
                                    .findAny()
                                    .isEmpty());
                case "either" -> goal.args().stream().flatMap(branch -> solve(List.of((Struct) branch), goal));
                case "distinct" -> Stream.of(goal).filter(same -> !goal.arg(0).equals(goal.arg(1)));
                case "leq" -> Stream.of(goal).filter(same -> number.applyAsInt(0) <= number.applyAsInt(1));
                case "plus" -> result.apply((long) number.applyAsInt(0) + number.applyAsInt(1));
                case "countofall" ->
                    result.apply(solve(List.of((Struct) goal.arg(1)), Struct.of("one", goal.arg(0)))
                            .distinct()
                            .count());
                default ->
                    Stream.concat(state.stream(), views.stream().flatMap(view -> {
                        String copy = "#" + copies++;
                        List<Struct> clause = view.stream()
                                .map(atom -> atom.substitute(variable -> new Variable(variable.name() + copy)))
                                .toList();
                        Unifier unifier = new Unifier();
                        return unifier.unify(clause.get(0), goal)
                                ? solve(
                                        clause.stream()
                                                .skip(1)
                                                .map(rest -> (Struct) unifier.resolve(rest))
                                                .toList(),
                                        (Struct) unifier.resolve(goal))
                                : Stream.empty();
                    }));
            };
        }

        List<Term> ask(String query) {
            return solve(atoms(query), Struct.of("answer", new Variable("?answer")))
                    .map(found -> found.arg(0))
                    .distinct()
                    .toList();
        }

        void perform(Struct action, Set<Struct> added, Set<Struct> deleted) {
            boolean handled = false;
            for (List<List<Struct>> update : updates) {
                Unifier unifier = new Unifier();
                if (unifier.unify(update.get(0).get(0), action)) {
                    handled = true;
                    solve(
                                    update.get(1).stream()
                                            .map(atom -> (Struct) unifier.resolve(atom))
                                            .toList(),
                                    (Struct) unifier.resolve(new Struct("all", List.copyOf(update.get(2)))))
                            .flatMap(all -> all.args().stream())
                            .map(Struct.class::cast)
                            .forEach(effect -> {
                                if (effect.name().equals("no")) {
                                    deleted.add((Struct) effect.arg(0));
                                } else {
                                    perform(effect, added, deleted);
                                }
                            });
                }
            }
            if (!handled) {
                added.add(action);
            }
        }
    }

    static List<String> games() {
        return List.of(COUNTING, Samples.read("climbers.hrf"));
    }

    @ParameterizedTest
    @MethodSource("games")
    void everyStateAndMoveAgrees(String text) {
        RuleMachine machine = Games.rules(text);
        Interpreter direct = new Interpreter(text);
        assertThat(machine.initialState()).isEqualTo(new HashSet<>(direct.ask("init(Answer)")));
        for (Set<Struct> state : Games.states(machine)) {
            direct.state = state;
            Position position = machine.inspect(state);
            int mover =
                    machine.game().roles().indexOf(direct.ask("control(Answer)").get(0));
            assertThat(position.terminal()).isEqualTo(!direct.ask("terminal").isEmpty());
            assertThat(new HashSet<Term>(position.legal().get(mover)))
                    .isEqualTo(new HashSet<>(direct.ask("legal(Answer)")));
            assertThat(position.legal().get(1 - mover)).containsExactly(Struct.of("noop"));
            for (int role = 0; role < 2; role++) {
                List<Term> goals = direct.ask("goal(" + machine.game().roles().get(role) + ",Answer)");
                assertThat(position.goals().get(role)).isEqualTo(goals.isEmpty() ? List.of(Struct.of("0")) : goals);
            }
            for (List<Struct> joint : position.jointMoves()) {
                Set<Struct> added = new HashSet<>();
                Set<Struct> deleted = new HashSet<>();
                direct.perform(joint.get(mover), added, deleted);
                state.stream().filter(fluent -> !deleted.contains(fluent)).forEach(added::add);
                assertThat(machine.next(state, joint)).isEqualTo(added);
            }
        }
    }

    @Test
    void nothingIsProvedIfPlayCanLeaveTheTablesOfArithmetic() {
        GameReport report = Games.report(
                "role(a) init(control(a)) init(n(1)) legal(grow)\ngrow :: n(X) & times(X,3,Y) ==> ~n(X) & n(Y)\nterminal :- n(X) & ~leq(X,50000)\ngoal(a,100)",
                Section.PROPERTIES);
        assertThat(report.properties()).allMatch(claim -> claim.verdict() instanceof Claim.Unknown);
        assertThat(report.findings()).map(Finding::check).containsExactly(Check.LIMIT_EXCEEDED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "legal(go(Y)) :- other(x,Y) & free(Y)#[(go y), (go z)]",
                "legal(go(N)) :- countofall(X,other(x,X),N)#[(go 2)]",
                "legal(go(N)) :- plus(1,2,3,M) & times(M,2,2,N)#[(go 24)]",
                "legal(go(N)) :- countofall(X,item(X),N) & item(X)#[(go 3)]"
            })
    void variablesGetTheirValuesFromLeftToRight(String rule, String moves) {
        RuleMachine machine = Games.study("""
   role(a) init(control(a)) item(x) item(y) item(z)
   other(X,Y) :- item(Y) & distinct(X,Y)
   free(Z) :- ~taken(Z)
   go(Y) :: taken(Y)
   terminal :- taken(Y)
   goal(a,100)
   """ + rule).machine();
        assertThat(machine.inspect(machine.initialState()).legal().get(0)).hasToString(moves);
    }
}
