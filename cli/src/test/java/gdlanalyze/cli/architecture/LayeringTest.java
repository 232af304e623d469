package gdlanalyze.cli.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.Alternation;
import gdlanalyze.analyses.sat.DiagramSolver;
import gdlanalyze.analyses.sat.Exclusions;
import gdlanalyze.analyses.sat.SatSolver;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.session.Derivations;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("gdlanalyze");

    @Test
    void modulesDependOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("cli")
                .definedBy("gdlanalyze.cli..")
                .layer("reports")
                .definedBy("gdlanalyze.reports..")
                .layer("analyses")
                .definedBy("gdlanalyze.analyses..")
                .layer("api")
                .definedBy("gdlanalyze.api..")
                .layer("datalog")
                .definedBy("gdlanalyze.datalog..")
                .whereLayer("reports")
                .mayOnlyAccessLayers("analyses", "datalog")
                .whereLayer("api")
                .mayOnlyAccessLayers("analyses", "datalog")
                .whereLayer("analyses")
                .mayOnlyAccessLayers("datalog")
                .whereLayer("datalog")
                .mayNotAccessAnyLayer()
                .check(CODE);
    }

    @Test
    void eachRoomOfTheAnalysesUsesOnlyThoseBelowIt() {
        List<List<String>> floors = List.of(
                List.of("model"),
                List.of("sat"),
                List.of("kernel"),
                List.of("check"),
                List.of("infer"),
                List.of("lint", "transform", "play"),
                List.of("session"));
        List<String> rooms = floors.stream()
                .flatMap(List::stream)
                .map(room -> "gdlanalyze.analyses." + room + "..")
                .toList();
        classes()
                .that()
                .resideInAPackage("gdlanalyze.analyses..")
                .should()
                .resideInAnyPackage(rooms.toArray(String[]::new))
                .check(CODE);
        int below = 0;
        for (List<String> floor : floors) {
            for (String room : rooms.subList(below, below + floor.size())) {
                noClasses()
                        .that()
                        .resideInAPackage(room)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(rooms.stream()
                                .skip(below)
                                .filter(other -> !other.equals(room))
                                .toArray(String[]::new))
                        .check(CODE);
            }
            below += floor.size();
        }
    }

    @Test
    void theKernelSharesOnlyTheRulesTheCircuitAndTheSolvers() {
        classes()
                .that()
                .resideInAPackage("gdlanalyze.analyses.kernel")
                .should()
                .onlyDependOnClassesThat(resideOutsideOfPackage("gdlanalyze..")
                        .or(resideInAPackage("gdlanalyze.analyses.kernel"))
                        .or(resideInAPackage("gdlanalyze.datalog.lang"))
                        .or(belongToAnyOf(Game.class, Keywords.class, Inference.class, Domain.class))
                        .or(belongToAnyOf(SatSolver.class, DiagramSolver.class, Exclusions.class, Alternation.class))
                        .or(belongToAnyOf(Circuit.class, Aig.class, BitParallelEvaluator.class, Budget.class)))
                .check(CODE);
    }

    @Test
    void reportsRunNoAnalysis() {
        noClasses()
                .that()
                .resideInAPackage("gdlanalyze.reports..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Analysis.class, AnalysisSession.class, Derivations.class, Inquiry.class)
                .check(CODE);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("gdlanalyze.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void theEnginesKnowNothingAboutGames() {
        noClasses()
                .that()
                .resideInAPackage("gdlanalyze.datalog..")
                .and()
                .resideOutsideOfPackage("..gdl..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..gdl..")
                .check(CODE);
    }

    @Test
    void onlyTheCommandLinePrintsOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("gdlanalyze.cli..")
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CODE);
    }
}
