package gdlanalyze.api;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.StateMachine;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Struct;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A state machine whose terms are strings. */
final class TextMachine implements GameMachine {
    private final List<Struct> roles;
    private final StateMachine machine;
    private final Map<String, Struct> terms = new HashMap<>();

    TextMachine(List<Struct> roles, StateMachine machine) {
        this.roles = roles;
        this.machine = machine;
    }

    @Override
    public Set<String> initialState() {
        return Set.copyOf(Views.strings(machine.initialState()));
    }

    @Override
    public boolean isTerminal(Set<String> state) {
        return machine.isTerminal(parse(state));
    }

    @Override
    public List<String> legalMoves(Set<String> state, String role) {
        return Views.strings(machine.legalMoves(parse(state), number(role)));
    }

    @Override
    public List<String> goals(Set<String> state, String role) {
        return Views.strings(machine.goals(parse(state), number(role)));
    }

    @Override
    public Set<String> next(Set<String> state, List<String> jointMove) {
        Set<Struct> now = parse(state);
        List<Struct> joint = jointMove.stream().map(this::term).toList();
        IllegalPlay.faultOf(
                        roles,
                        joint,
                        atom -> atom.arity() == 0
                                ? machine.isTerminal(now)
                                : machine.legalMoves(now, roles.indexOf(atom.arg(0)))
                                        .contains(atom.arg(1)),
                        Spelling.PREFIX)
                .ifPresent(fault -> {
                    throw new IllegalArgumentException(fault);
                });
        return Set.copyOf(Views.strings(machine.next(now, joint)));
    }

    private int number(String role) {
        int number = roles.indexOf(term(role));
        if (number < 0) {
            throw new IllegalArgumentException(role + " is not one of the roles " + roles);
        }
        return number;
    }

    private Set<Struct> parse(Set<String> state) {
        return state.stream().map(this::term).collect(Collectors.toUnmodifiableSet());
    }

    private Struct term(String text) {
        return terms.computeIfAbsent(text, KifReader::readGroundTerm);
    }
}
