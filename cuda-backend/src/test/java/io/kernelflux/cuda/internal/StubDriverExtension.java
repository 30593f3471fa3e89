package io.kernelflux.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.kernelflux.cuda.internal.OnStubDriver.Part;
import io.kernelflux.internal.cache.KernelCache;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Moves a test to a child JVM, since only a new process can be given another libcuda. */
final class StubDriverExtension implements InvocationInterceptor {
  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> setUp,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context) {
    setUp.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> tearDown,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context) {
    tearDown.skip();
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws IOException, InterruptedException {
    test.skip();
    Path stubs = StubLibraries.folder();
    Path scratch = Files.createTempDirectory(stubs, method.getExecutable().getName());
    Path output = scratch.resolve("output.txt");
    Process child =
        childJvm(method.getExecutable(), stubs, scratch)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      int status = child.waitFor();
      assumeFalse(status == StubDriverChild.SKIPPED, Files.readString(output));
      assertThat(status).as(Files.readString(output)).isZero();
    } finally {
      child.destroyForcibly();
    }
  }

  private static ProcessBuilder childJvm(Method test, Path stubs, Path scratch) {
    OnStubDriver own = test.getAnnotation(OnStubDriver.class);
    List<Part> absent = own == null ? List.of() : List.of(own.without());
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> !(absent.contains(Part.JCUDA_NATIVES) && jar.contains("jcuda-natives")))
            .collect(Collectors.joining(File.pathSeparator));
    ProcessBuilder child =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + scratch,
            "-D" + NvrtcSearch.PROPERTY + "=" + StubLibraries.TOOLKIT,
            "-D" + KernelCache.PROPERTY + "=" + scratch.resolve("kernel-cache"),
            "--class-path=" + classPath,
            StubDriverChild.class.getName(),
            test.getDeclaringClass().getName(),
            test.getName(),
            String.valueOf(!absent.contains(Part.DRIVER)));
    if (!absent.contains(Part.DRIVER)) {
      child.environment().put("LD_LIBRARY_PATH", stubs.toString());
    }
    return child;
  }
}
