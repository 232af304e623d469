package gdlanalyze.cli.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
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
                .definedBy("gdlanalyze.analyses..", "gdlanalyze.api..")
                .layer("datalog")
                .definedBy("gdlanalyze.datalog..")
                .whereLayer("reports")
                .mayOnlyAccessLayers("analyses", "datalog")
                .whereLayer("analyses")
                .mayOnlyAccessLayers("datalog")
                .whereLayer("datalog")
                .mayNotAccessAnyLayer()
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
