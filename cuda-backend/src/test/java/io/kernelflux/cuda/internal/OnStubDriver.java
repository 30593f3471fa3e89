package io.kernelflux.cuda.internal;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs each test in a JVM of its own, where the real JCuda calls a stub driver and no GPU. A test
 * also fails if it misuses the driver or leaves a handle unreleased.
 *
 * <p>The child runs the constructor, {@code BeforeEach} and {@code AfterEach} methods of the test's
 * own class, and the test, none of which may take parameters. The parent constructs the class too,
 * so fields must not load {@link StubCuda} when they are initialised.
 */
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(StubDriverExtension.class)
@interface OnStubDriver {
  /** What to leave out of the child's installation. */
  Part[] without() default {};

  enum Part {
    DRIVER,
    JCUDA_NATIVES
  }
}
