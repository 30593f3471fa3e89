package io.kernelflux.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class CommandArchitectureTest {
  private static final JavaClasses COMMAND =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.kernelflux.cli");

  @Test
  void theCommandCallsOnlyPublicApi() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.kernelflux..internal..")
        .check(COMMAND);
  }

  @Test
  void itsPackagesHaveNoCycle() {
    slices().matching("io.kernelflux.(**)").should().beFreeOfCycles().check(COMMAND);
  }
}
