package gdlanalyze.api;

import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.play.machine.Numbering;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.lang.Term;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns internal results into the records of the API. */
final class Views {
    private Views() {}

    static List<String> strings(Collection<?> terms) {
        return terms.stream().map(Object::toString).toList();
    }

    static TypeInfo types(GameReport report) {
        Optional<Types> types = report.types().flatMap(Attempt::result);
        List<String> signatures = strings(report.insights().sorts().stream()
                .flatMap(sorts -> sorts.profiles().stream())
                .filter(profile -> profile.kind() == Sorts.Kind.FLUENT || profile.kind() == Sorts.Kind.MOVE)
                .toList());
        return new TypeInfo(
                signatures,
                types.map(listed -> strings(listed.fluents())),
                types.map(listed -> IntStream.range(0, report.roles().size())
                        .boxed()
                        .collect(Collectors.toUnmodifiableMap(
                                role -> report.roles().get(role).toString(),
                                role -> strings(listed.moves().get(role))))),
                types.map(Types::exact).orElse(false));
    }

    static Optional<StructureInfo> structure(GameReport report) {
        return report.insights()
                .structure()
                .flatMap(structure -> structure.dynamics().result())
                .map(found -> new StructureInfo(
                        found.layout().boards().stream()
                                .filter(board -> board.mutex().evidence().isProved())
                                .map(board -> new StructureInfo.Board(
                                        board.mutex().family().name().name(),
                                        board.mutex().family().content() + 1,
                                        board.axes().stream()
                                                .map(axis -> strings(axis.values()))
                                                .toList(),
                                        board.empty().map(Term::toString)))
                                .toList(),
                        found.stepCounters().stream()
                                .filter(counter -> counter.evidence().isProved())
                                .map(counter -> strings(counter.values()))
                                .toList(),
                        found.alternating().equals(new Structure.Trait(true, Evidence.proved())),
                        found.constantSum().evidence().isProved() ? found.sum() : OptionalInt.empty(),
                        found.symmetries().generators().stream()
                                .filter(symmetry -> symmetry.evidence().isProved())
                                .map(symmetry -> symmetry.fluents().entrySet().stream()
                                        .collect(Collectors.toUnmodifiableMap(
                                                entry -> entry.getKey().toString(),
                                                entry -> entry.getValue().toString())))
                                .toList()));
    }

    static Optional<SubgameInfo> subgames(GameReport report) {
        return report.insights()
                .decomposition()
                .flatMap(Attempt::result)
                .map(found -> new SubgameInfo(
                        found.kind().name().toLowerCase(Locale.ROOT),
                        found.evidence().isProved(),
                        strings(found.shared()),
                        found.subgames().stream()
                                .map(part -> new SubgameInfo.Subgame(
                                        strings(part.fluents()), strings(part.moves()), part.relevant()))
                                .toList()));
    }

    static List<LatchInfo> latches(Structure.Dynamics found, Numbering numbering) {
        return found.latches().stream()
                .filter(latch -> latch.evidence().isProved())
                .flatMap(latch -> latch.fluents().stream()
                        .map(fluent -> new LatchInfo(
                                numbering.findFluent(fluent).orElseThrow(),
                                latch.value(),
                                found.goalLatches().stream()
                                        .filter(bound -> bound.evidence().isProved()
                                                && bound.fluent().equals(fluent)
                                                && bound.value() == latch.value())
                                        .map(bound -> new LatchInfo.Bound(bound.role(), bound.least(), bound.most()))
                                        .toList())))
                .toList();
    }

    static Judgement judgement(GameReport report) {
        return new Judgement(
                report.properties().stream().map(one -> verdict(one, report)).toList(),
                report.findings().stream()
                        .map(finding -> new Judgement.Finding(
                                finding.check().id(),
                                finding.diagnostic().severity().id(),
                                finding.diagnostic().span().line(),
                                finding.diagnostic().span().column(),
                                finding.diagnostic().message(),
                                finding.witness().map(Views::moves)))
                        .toList(),
                report.undecided());
    }

    private static Judgement.Verdict verdict(PropertyVerdict one, GameReport report) {
        Optional<String> role = one.role().stream()
                .mapToObj(number -> report.roles().get(number).toString())
                .findFirst();
        return one.verdict() instanceof Verdict.Decided decided
                ? new Judgement.Verdict(
                        one.property().id(),
                        role,
                        decided.holds() ? Judgement.Status.HOLDS : Judgement.Status.VIOLATED,
                        decided.method().id(),
                        decided.witness().map(Views::moves))
                : new Judgement.Verdict(
                        one.property().id(),
                        role,
                        Judgement.Status.UNKNOWN,
                        ((Verdict.Unknown) one.verdict()).reason(),
                        Optional.empty());
    }

    private static List<List<String>> moves(WitnessValidator.Witness witness) {
        return witness.play().moves().stream().map(Views::strings).toList();
    }
}
