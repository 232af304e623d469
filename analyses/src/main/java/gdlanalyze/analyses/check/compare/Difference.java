package gdlanalyze.analyses.check.compare;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One way in which two versions disagree at the end of a play. The terms are roles, moves, goal values, percepts or fluents. */
public record Difference(What what, Optional<Struct> role, List<Struct> onlyOld, List<Struct> onlyNew) {
    public enum What {
        ROLES,
        TERMINAL,
        LEGAL,
        GOAL,
        PERCEPT,
        STATE
    }

    /** None if the two have the same terms. */
    static Optional<Difference> between(
            What what, Optional<Struct> role, Collection<Struct> inOld, Collection<Struct> inNew) {
        Difference difference = new Difference(what, role, only(inOld, inNew), only(inNew, inOld));
        return difference.onlyOld.isEmpty() && difference.onlyNew.isEmpty()
                ? Optional.empty()
                : Optional.of(difference);
    }

    /** The atom of the rules that holds in just one version, for one of the terms. */
    public Struct atom(Struct term) {
        return switch (what) {
            case ROLES -> Keywords.atom(Keywords.ROLE, term);
            case TERMINAL -> term;
            case LEGAL -> Keywords.atom(Keywords.LEGAL, role.orElseThrow(), term);
            case GOAL -> Keywords.atom(Keywords.GOAL, role.orElseThrow(), term);
            case PERCEPT -> Keywords.atom(Keywords.SEES, role.orElseThrow(), term);
            case STATE -> Keywords.atom(Keywords.TRUE, term);
        };
    }

    private static List<Struct> only(Collection<Struct> some, Collection<Struct> others) {
        Set<Struct> left = new HashSet<>(some);
        others.forEach(left::remove);
        return TermOrder.sorted(left);
    }
}
