package io.kernelflux.conformance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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
  private static final String VENDOR = "io.kernelflux.internal.vendor";
  private static final String CUDA = "io.kernelflux.cuda..";
  private static final String OPENCL = "io.kernelflux.opencl..";
  private static final String STABILIZER = "io.kernelflux.stabilizer..";
  private static final String TENSOR = "io.kernelflux.tensor..";
  private static final String DEC = "io.kernelflux.dec..";
  private static final String QEC = "io.kernelflux.qec..";
  private static final String CAFFEINE = "com.github.benmanes.caffeine..";
  private static final String TEST_KIT = "io.kernelflux.testkit..";
  private static final String REFERENCE = "io.kernelflux.reference..";
  private static final String REACTOR = "reactor..";

  @Test
  void theApiKnowsNoOtherModule() {
    mayUse(API, API_INTERNALS, REACTOR, "org.reactivestreams");
    mustNotUse(
        API_INTERNALS,
        CUDA,
        OPENCL,
        STABILIZER,
        TENSOR,
        DEC,
        QEC,
        TEST_KIT,
        "jcuda..",
        "org.jocl..");
  }

  @Test
  void theSpiIsSynchronous() {
    mayUse(SPI, API);
  }

  @Test
  void aBackEndKnowsOnlyTheSpiTheCacheAndItsDriver() {
    mayUse(CUDA, API, SPI, KERNEL_CACHE, VENDOR, "jcuda..", "com.sun.jna..");
    mayUse(OPENCL, API, SPI, KERNEL_CACHE, "org.jocl..", "com.sun.jna..");
  }

  @Test
  void aPipelineUsesDevicesAsAnyUserWould() {
    pipelineMayUse(STABILIZER, "jdk.incubator.vector");
    pipelineMayUse(
        TENSOR, CAFFEINE, "com.fasterxml.jackson.core..", "jdk.incubator.vector", "org.bytedeco..");
    pipelineMayUse(DEC, CAFFEINE, "ch.randelshofer.fastdoubleparser", "javax.xml.stream");
    pipelineMayUse(QEC, STABILIZER, "com.fasterxml.jackson.core..", "de.siegmar.fastcsv..");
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
  void theRuntimesRoomsKnowOnlyThoseBelowThem() {
    roomMayUse("threads");
    roomMayUse("lease", "threads", "meter");
    roomMayUse("memory", "threads", "meter", "spi", "kernel");
    roomMayUse("stream", "threads", "meter", "spi", "kernel");
    roomMayUse("loop", "stream", "threads", "spi", "kernel");
    mustNotUse("io.kernelflux.internal.job", "..internal.device", "..internal.jvm");
  }

  /** From the sources' imports, since not every module is on this class path. */
  @Test
  void noModulesPackagesFormACycle() throws IOException {
    Map<String, Set<String>> uses = importsOfMainPackages();
    // A facade's classes call its internals, which take and return the facade's own types.
    uses.keySet().removeIf(name -> uses.keySet().stream().anyMatch(isInternalOf(name)));

    int before;
    do {
      before = uses.size();
      uses.values().forEach(used -> used.retainAll(uses.keySet()));
      uses.values().removeIf(Set::isEmpty);
      uses.keySet().removeIf(name -> uses.values().stream().noneMatch(used -> used.contains(name)));
    } while (uses.size() < before);

    assertThat(uses).as("The packages in cycles, with those that each imports").isEmpty();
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

  private static Predicate<String> isInternalOf(String facade) {
    return name -> name.startsWith(facade + ".internal") && !facade.contains(".internal");
  }

  private static Map<String, Set<String>> importsOfMainPackages() throws IOException {
    Pattern line =
        Pattern.compile("(?m)^(?:package|import(?: static)?) (io\\.kernelflux(?:\\.[a-z]\\w*)*)");
    Map<String, Set<String>> uses = new TreeMap<>();
    try (Stream<Path> files = Files.walk(Path.of(System.getProperty("kernelflux.checkout")))) {
      for (Path file : files.filter(ArchitectureTest::isMainSource).toList()) {
        List<String> named =
            line.matcher(Files.readString(file)).results().map(found -> found.group(1)).toList();
        Set<String> used = uses.computeIfAbsent(named.get(0), first -> new TreeSet<>());
        used.addAll(named);
        used.remove(named.get(0));
      }
    }
    assertThat(uses).containsKeys(SPI, "io.kernelflux.cli", "io.kernelflux.spark");
    return uses;
  }

  private static boolean isMainSource(Path file) {
    return file.toUri().getPath().matches(".*/src/main/java/io/kernelflux/.*\\.java");
  }

  private static void roomMayUse(String room, String... below) {
    Stream<String> rooms = Stream.of(below).map(name -> "io.kernelflux.internal." + name);
    Stream<String> shared = Stream.of(API, REACTOR, "org.reactivestreams");
    mayUse("io.kernelflux.internal." + room, Stream.concat(rooms, shared).toArray(String[]::new));
  }

  private static void pipelineMayUse(String pipeline, String... libraries) {
    Stream<String> shared =
        Stream.of(
            API,
            "io.kernelflux.internal.check",
            "io.kernelflux.internal.choice",
            "io.kernelflux.internal.host",
            "io.kernelflux.internal.io",
            VENDOR,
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
