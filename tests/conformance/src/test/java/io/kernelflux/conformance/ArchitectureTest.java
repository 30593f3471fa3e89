package io.kernelflux.conformance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.kernelflux");

  private static final String API = "io.kernelflux";
  private static final String API_INTERNALS = "io.kernelflux.internal..";
  private static final String SPI = "io.kernelflux.internal.spi";
  private static final String KERNEL_CACHE = "io.kernelflux.internal.cache";
  private static final String CUDA = "io.kernelflux.cuda..";
  private static final String OPENCL = "io.kernelflux.opencl..";
  private static final String STABILIZER = "io.kernelflux.stabilizer..";
  private static final String TENSOR = "io.kernelflux.tensor..";
  private static final String DEC = "io.kernelflux.dec..";
  private static final String CAFFEINE = "com.github.benmanes.caffeine..";
  private static final String TEST_KIT = "io.kernelflux.testkit..";
  private static final String REFERENCE = "io.kernelflux.reference..";
  private static final String REACTOR = "reactor..";

  @Test
  void theApiKnowsNoOtherModule() {
    mayUse(API, API_INTERNALS, REACTOR, "org.reactivestreams");
    mustNotUse(
        API_INTERNALS, CUDA, OPENCL, STABILIZER, TENSOR, DEC, TEST_KIT, "jcuda..", "org.jocl..");
  }

  @Test
  void theSpiIsSynchronous() {
    mayUse(SPI, API);
  }

  @Test
  void aBackEndKnowsOnlyTheSpiTheCacheAndItsDriver() {
    mayUse(CUDA, API, SPI, KERNEL_CACHE, "jcuda..", "com.sun.jna..");
    mayUse(OPENCL, API, SPI, KERNEL_CACHE, "org.jocl..", "com.sun.jna..");
  }

  @Test
  void aPipelineUsesDevicesAsAnyUserWould() {
    pipelineMayUse(STABILIZER, "jdk.incubator.vector");
    pipelineMayUse(TENSOR, CAFFEINE, "com.fasterxml.jackson.core..", "jdk.incubator.vector");
    pipelineMayUse(DEC, CAFFEINE, "ch.randelshofer.fastdoubleparser");
  }

  @Test
  void theTestKitNeedsOnlyTheApi() {
    mayUse(TEST_KIT, API, API_INTERNALS, REACTOR);
  }

  @Test
  void theReferenceSharesNoCodeWithTheProduct() {
    mayUse(REFERENCE);
  }

  @Test
  void theApisInternalPackagesHaveNoCycle() {
    slices().matching("io.kernelflux.internal.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theVectorApiStaysInClassesThatLoadOnlyIfItIsThere() {
    noClasses()
        .that()
        .haveSimpleNameNotStartingWith("Vector")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector")
        .check(PRODUCT);
  }

  private static void pipelineMayUse(String pipeline, String... libraries) {
    Stream<String> shared =
        Stream.of(
            API,
            "io.kernelflux.internal.check",
            "io.kernelflux.internal.choice",
            "io.kernelflux.internal.host",
            "io.kernelflux.internal.io",
            "io.kernelflux.files..",
            REACTOR,
            "org.reactivestreams");
    mayUse(pipeline, Stream.concat(shared, Stream.of(libraries)).toArray(String[]::new));
  }

  private static void mayUse(String user, String... others) {
    Stream<String> always = Stream.of(user, "java..", "org.jspecify..");
    classes()
        .that()
        .resideInAPackage(user)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(Stream.concat(always, Stream.of(others)).toArray(String[]::new))
        .check(PRODUCT);
  }

  private static void mustNotUse(String user, String... others) {
    noClasses()
        .that()
        .resideInAPackage(user)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(others)
        .check(PRODUCT);
  }
}
