package gdlanalyze.analyses.check.claim;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Reachability;
import gdlanalyze.analyses.check.Subject;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Extension;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.spec.Claim;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Decides claims: on the circuit with the whole portfolio, or by random play on the rules if there is none. */
public final class ClaimChecker {
    private static final int MAX_LENGTH = 2000;

    private final Subject subject;
    private final RuleMachine machine;
    private final ClaimReplay replay;
    private final Supplier<Budget> replayBudget;

    /** The machine's game has the spec's rules, and watches the claims' atoms. Each replay gets a budget of its own. */
    public ClaimChecker(Subject subject, RuleMachine machine, Supplier<Budget> replayBudget) {
        this.subject = subject;
        this.machine = machine;
        this.replay = new ClaimReplay(machine);
        this.replayBudget = replayBudget;
    }

    /** A verdict for each claim. The game is grounded only if some claim needs that. */
    public List<ClaimVerdict> decide(
            List<Claim> claims, Supplier<Attempt<GroundGame>> ground, Supplier<Budget> budgets) {
        List<Claim> general = claims.stream()
                .filter(claim -> claim.kind() != Claim.Kind.EXPECT)
                .toList();
        List<Reachability.Result> results =
                general.isEmpty() ? List.of() : search(general, ground.get(), budgets.get());
        return claims.stream()
                .map(claim -> {
                    machine.charge(replayBudget.get());
                    if (claim.kind() != Claim.Kind.EXPECT) {
                        return new ClaimVerdict(claim, verdict(claim, results.get(general.indexOf(claim))));
                    }
                    Attempt<ClaimVerdict> played = Attempt.of(() -> replay.expect(claim));
                    return played.result()
                            .orElseGet(() -> new ClaimVerdict(
                                    claim,
                                    new Verdict.Unknown(
                                            played.failure().orElseThrow().after("its play stopped because"))));
                })
                .toList();
    }

    private Verdict verdict(Claim claim, Reachability.Result result) {
        if (result instanceof Reachability.Reached reached) {
            return replay.confirm(claim, reached.play(), reached.method());
        }
        return result instanceof Reachability.Excluded excluded
                ? new Verdict.Decided(claim.kind() != Claim.Kind.SOMETIMES, excluded.method(), Optional.empty())
                : new Verdict.Unknown(((Reachability.Open) result).stop());
    }

    private List<Reachability.Result> search(List<Claim> claims, Attempt<GroundGame> ground, Budget budget) {
        Attempt<List<Reachability.Result>> decided =
                ground.map(grounded -> onCircuit(claims, grounded, Share.ON_CIRCUIT.of(budget)));
        return decided.result()
                .orElseGet(() -> byRules(
                        claims,
                        decided.failure().orElseThrow().after("grounding stopped because"),
                        Share.RULE_PLAYOUTS.of(budget)));
    }

    private List<Reachability.Result> onCircuit(List<Claim> claims, GroundGame ground, Budget budget) {
        Extension monitored = new Extension(ground, claims.size(), budget);
        int[] literals = claims.stream()
                .mapToInt(claim -> witnessed(claim, ground, monitored))
                .toArray();
        Circuit circuit = monitored.compile();
        return new Reachability(
                        subject,
                        circuit,
                        Arrays.stream(literals)
                                .map(literal -> Extension.gate(circuit, literal))
                                .toArray(),
                        EnumSet.allOf(Technique.class),
                        false)
                .decide(budget);
    }

    /** True in the last state of each witness of the claim. */
    private int witnessed(Claim claim, GroundGame ground, Extension monitored) {
        int body = monitored.literal(ground.watched().getOrDefault(claim.atom(), GroundGame.FALSE));
        boolean ofMove = claim.isAboutAMove(machine.game());
        if (claim.kind() != Claim.Kind.INEVITABLE) {
            return ofMove ? monitored.after(body) : body;
        }
        int passed = monitored.newFluent();
        monitored.define(passed, monitored.or(passed, body));
        return monitored.and(monitored.literal(ground.terminal()), Aig.not(passed), ofMove ? Aig.TRUE : Aig.not(body));
    }

    private List<Reachability.Result> byRules(List<Claim> claims, Stop limit, Budget budget) {
        subject.context().progress().accept("playing by the rules");
        machine.charge(budget);
        SplittableRandom random = new SplittableRandom(subject.context().seed());
        Map<Claim, Play> plays = new HashMap<>();
        Set<Claim> ofMoves = claims.stream()
                .filter(claim -> claim.isAboutAMove(machine.game()))
                .collect(Collectors.toSet());
        long[] states = {0};
        Attempt.run(() -> {
            while (plays.size() < claims.size()) {
                List<Claim> unmet = new ArrayList<>(claims.stream()
                        .filter(claim -> !plays.containsKey(claim))
                        .toList());
                Playout.run(machine, random, MAX_LENGTH, step -> {
                    budget.spend(2000 + 1500L * step.state().size());
                    unmet.removeIf(claim -> meets(claim, ofMoves.contains(claim), step, plays));
                    states[0]++;
                    return !unmet.isEmpty();
                });
            }
        });
        Stop tried = limit.after(String.format(
                Locale.ROOT, "%,d states of random play did not decide it; there was no search or proof:", states[0]));
        return claims.stream()
                .<Reachability.Result>map(claim -> plays.containsKey(claim)
                        ? new Reachability.Reached(plays.get(claim), Method.SIMULATION)
                        : new Reachability.Open(tried))
                .toList();
    }

    /** Says whether the body holds at this step, and notes the play if it is a witness. */
    private boolean meets(Claim claim, boolean ofMove, Playout.Step step, Map<Claim, Play> plays) {
        boolean holds = !(ofMove && step.joint().isEmpty())
                && machine.in(step.state(), step.joint()).holds(claim.atom());
        if (claim.kind() == Claim.Kind.INEVITABLE ? step.terminal() && !holds : holds) {
            plays.put(claim, holds && ofMove ? step.play() : Play.of(step.earlier()));
        }
        return holds;
    }
}
