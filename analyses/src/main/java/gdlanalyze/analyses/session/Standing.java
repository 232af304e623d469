package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.validate.Loaded;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How far a game has been checked. Leaving findings out of a report does not change its {@code summary}.
 *
 * @param playsWell whether playability, termination and goals are proved, whatever the declarations say
 * @param properties those that were asked for and are unknown, for some role or other
 * @param rules the lint rules that a limit left unfinished, so that they may have missed a finding
 */
public record Standing(Summary summary, boolean playsWell, List<Property> properties, List<Check> rules) {
    private static final Set<Property> WELL_FORMED = Stream.of(Property.values())
            .filter(Property::isRequired)
            .collect(Collectors.toCollection(() -> EnumSet.noneOf(Property.class)));

    /** The game in one word. */
    public enum Summary {
        /** Playability, termination, goals and declarations all hold. */
        PROVED,
        /** The rules are not valid, or one of those properties is violated. */
        BROKEN,
        UNDECIDED,
        /** Only the text was checked. */
        UNPLAYED
    }

    /** Unless {@code allProperties} are wanted, those that give no finding are left out. */
    static Standing of(List<PropertyVerdict> verdicts, boolean allProperties, List<Check> rules) {
        List<Property> unknown = verdicts.stream()
                .filter(claim -> claim.verdict() instanceof Verdict.Unknown)
                .map(PropertyVerdict::property)
                .filter(property ->
                        allProperties || WELL_FORMED.contains(property) || property == Property.WEAK_WINNABILITY)
                .distinct()
                .toList();
        boolean broken = verdicts.stream()
                .anyMatch(claim -> WELL_FORMED.contains(claim.property())
                        && claim.verdict() instanceof Verdict.Decided decided
                        && !decided.holds());
        return new Standing(
                broken
                        ? Summary.BROKEN
                        : Collections.disjoint(unknown, WELL_FORMED) ? Summary.PROVED : Summary.UNDECIDED,
                verdicts.stream()
                        .filter(claim ->
                                WELL_FORMED.contains(claim.property()) && claim.property() != Property.DECLARATIONS)
                        .allMatch(claim -> claim.verdict() instanceof Verdict.Decided decided && decided.holds()),
                unknown,
                rules);
    }

    /** For a file that is no valid game, or whose play was not {@code wanted}. A file beyond a limit may well be sound. */
    static Standing withoutPlay(Loaded loaded, boolean wanted, List<Check> rules) {
        if (loaded.problems().stream()
                .anyMatch(problem -> problem.isError() && !problem.check().equals(Check.LIMIT_EXCEEDED))) {
            return new Standing(Summary.BROKEN, false, List.of(), rules);
        }
        return wanted
                ? new Standing(Summary.UNDECIDED, false, List.copyOf(WELL_FORMED), rules)
                : new Standing(Summary.UNPLAYED, false, List.of(), rules);
    }

    /** The names of the undecided properties and rules. */
    public List<String> undecided() {
        return Stream.concat(
                        properties.stream().map(Property::id), rules.stream().map(Check::id))
                .toList();
    }

    /** With more rules that are not finished. */
    Standing plus(List<Check> more) {
        return new Standing(
                summary,
                playsWell,
                properties,
                Stream.concat(rules.stream(), more.stream()).distinct().sorted().toList());
    }

    /** Without the lint rules that the user has turned off. */
    public Standing forRules(Predicate<Check> wanted) {
        return new Standing(
                summary, playsWell, properties, rules.stream().filter(wanted).toList());
    }
}
