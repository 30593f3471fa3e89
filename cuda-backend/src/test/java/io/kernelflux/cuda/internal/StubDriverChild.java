package io.kernelflux.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.opentest4j.TestAbortedException;

/** The child JVM's side of {@link OnStubDriver}. */
final class StubDriverChild {
  static final int SKIPPED = 77;

  private StubDriverChild() {}

  /** Takes a test's class, its name, and whether the stub driver is there to be audited. */
  public static void main(String[] args) {
    // Exits outright, since a failed test may leave threads running.
    try {
      run(Class.forName(args[0]), args[1], Boolean.parseBoolean(args[2]));
      System.exit(0);
    } catch (ReflectiveOperationException | AssertionError e) {
      Throwable failure = e instanceof InvocationTargetException ? e.getCause() : e;
      failure.printStackTrace();
      System.exit(failure instanceof TestAbortedException ? SKIPPED : 1);
    }
  }

  private static void run(Class<?> type, String test, boolean audit)
      throws ReflectiveOperationException {
    // Held from the start, so that the stub is never unloaded and its records lost.
    StubCuda stub = audit ? StubCuda.load() : null;
    Object instance = type.getDeclaredConstructor().newInstance();
    invokeAll(BeforeEach.class, instance);
    type.getDeclaredMethod(test).invoke(instance);
    invokeAll(AfterEach.class, instance);
    if (stub != null) {
      assertThat(stub.misuseLog()).as("misuse of the driver").isEmpty();
      assertThat(stub.liveHandles()).as("unreleased handles").isZero();
    }
  }

  private static void invokeAll(Class<? extends Annotation> annotation, Object instance)
      throws ReflectiveOperationException {
    for (Method method : instance.getClass().getDeclaredMethods()) {
      if (method.isAnnotationPresent(annotation)) {
        method.invoke(instance);
      }
    }
  }
}
