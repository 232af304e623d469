package gdlanalyze.reports.api;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.rules.play.Deadlock;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecReport;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A play that a report shows, and what it shows.
 *
 * @param stuck the role that has no move at its end
 */
public record ShownPlay(String title, WitnessValidator.Witness witness, OptionalInt stuck) {
    public ShownPlay(String title, WitnessValidator.Witness witness) {
        this(title, witness, OptionalInt.empty());
    }

    /** Its witness, and then the play that it is contrasted with. */
    public static List<ShownPlay> of(Finding finding) {
        return Stream.concat(finding.witness().stream(), finding.contrast().stream())
                .map(witness -> of(
                        finding.diagnostic().message(), witness, finding.check().equals(Deadlock.RULE)))
                .toList();
    }

    public static Optional<ShownPlay> of(GameReport game, PropertyVerdict one) {
        return one.verdict()
                .witness()
                .map(witness -> of(new Reasons(game).of(one), witness, one.property() == Property.PLAYABILITY));
    }

    public static Optional<ShownPlay> of(GameReport game, SpecReport.Result claim) {
        return claim.verdict()
                .witness()
                .map(witness -> new ShownPlay(claim.title() + ": " + new Reasons(game).of(claim), witness));
    }

    private static ShownPlay of(String title, WitnessValidator.Witness witness, boolean isDeadlock) {
        return new ShownPlay(title, witness, isDeadlock ? witness.evidence().role() : OptionalInt.empty());
    }

    /** Such as "a play of 3 moves". */
    public String size() {
        return "a play of " + witness.play().lengthInWords();
    }
}
