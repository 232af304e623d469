package gdlanalyze.analyses.support;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** The whole state graph of a small game, by the plainest search on the rule-based machine. */
public final class Reference {
    private final RuleMachine machine;
    private final Map<Set<Struct>, Integer> depths = new LinkedHashMap<>();
    private final Map<Set<Struct>, Map<List<Struct>, Set<Struct>>> successors = new HashMap<>();

    public Reference(String text) {
        this.machine = Games.rules(text);
        Deque<Set<Struct>> queue = new ArrayDeque<>(List.of(machine.initialState()));
        depths.put(queue.element(), 0);
        while (!queue.isEmpty()) {
            Set<Struct> state = queue.remove();
            successors.put(state, new HashMap<>());
            for (List<Struct> joint : machine.inspect(state).jointMoves()) {
                Set<Struct> next = machine.next(state, joint);
                successors.get(state).put(joint, next);
                if (depths.putIfAbsent(next, depths.get(state) + 1) == null) {
                    queue.add(next);
                }
            }
        }
    }

    public RuleMachine machine() {
        return machine;
    }

    public Set<Set<Struct>> states() {
        return depths.keySet();
    }

    public Map<List<Struct>, Set<Struct>> successors(Set<Struct> state) {
        return successors.get(state);
    }

    /** The length of a shortest play that shows the target. */
    public OptionalInt shortest(Target target) {
        WitnessValidator validator = new WitnessValidator(machine);
        return states().stream()
                .flatMapToInt(state -> switch (target.kind()) {
                    case LOOP -> cycle(state).stream().map(length -> depths.get(state) + length);
                    case GOAL_FALLS ->
                        successors(state).values().stream()
                                .filter(next -> validator
                                        .examine(target, List.of(state, next), OptionalInt.empty())
                                        .isPresent())
                                .mapToInt(next -> depths.get(state) + 1);
                    default ->
                        validator.examine(target, List.of(state), OptionalInt.empty()).stream()
                                .mapToInt(shown -> depths.get(state));
                })
                .min();
    }

    /** The length of the longest play of a game in which all end. */
    public int longestPlay() {
        int length = -1;
        for (Set<Set<Struct>> layer = Set.of(machine.initialState()); !layer.isEmpty(); layer = after(layer)) {
            length++;
        }
        return length;
    }

    /** Whether the role can force a terminal state in which its only goal is 100. */
    public boolean canForceWin(int role) {
        Set<Set<Struct>> won = states().stream()
                .filter(state ->
                        machine.isTerminal(state) && machine.goals(state, role).equals(List.of(Scores.WIN)))
                .collect(Collectors.toCollection(HashSet::new));
        for (int size = -1; size != won.size(); ) {
            size = won.size();
            for (Set<Struct> state : states()) {
                Map<Struct, Boolean> safe = new HashMap<>();
                successors(state)
                        .forEach((joint, next) -> safe.merge(joint.get(role), won.contains(next), Boolean::logicalAnd));
                if (safe.containsValue(true)) {
                    won.add(state);
                }
            }
        }
        return won.contains(machine.initialState());
    }

    private OptionalInt cycle(Set<Struct> state) {
        Set<Set<Struct>> seen = new HashSet<>();
        Set<Set<Struct>> layer = Set.of(state);
        for (int length = 1; !layer.isEmpty(); length++) {
            layer = after(layer);
            if (layer.contains(state)) {
                return OptionalInt.of(length);
            }
            layer.removeAll(seen);
            seen.addAll(layer);
        }
        return OptionalInt.empty();
    }

    private Set<Set<Struct>> after(Set<Set<Struct>> layer) {
        return layer.stream()
                .flatMap(state -> successors(state).values().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }
}
