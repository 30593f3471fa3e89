package io.kernelflux.opencl.internal;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the JVM's signal handlers from drivers that install their own, as PoCL and Intel's runtime
 * for CPUs do. The JVM needs them for null checks, division by zero, stack overflows and
 * safepoints.
 */
final class SignalHandlers {
  private static final int SIGFPE = 8;
  private static final int SIGSEGV = 11;
  private static final int LAST_STANDARD_SIGNAL = 31;

  /** All standard signals, starting with those that running Java code raises. */
  private static final int[] SIGNALS =
      IntStream.concat(
              IntStream.of(SIGSEGV, SIGFPE), IntStream.rangeClosed(1, LAST_STANDARD_SIGNAL))
          .distinct()
          .toArray();

  /** More than any platform's {@code struct sigaction}, whose layout then does not matter. */
  private static final int ACTION_BYTES = 256;

  static {
    if (!Platform.isWindows()) {
      Native.register(SignalHandlers.class, Platform.C_LIBRARY_NAME);
    }
  }

  private SignalHandlers() {}

  /**
   * Tells Intel's runtime to install none. It otherwise does so early in making a context, and any
   * safepoint before that call returns kills the process. Call it before a driver is loaded.
   */
  static void forbidIntels() {
    if (Platform.isLinux()) {
      setenv("CL_DISABLE_STACK_TRACE", "true", /* overwrite= */ 0);
    }
  }

  /**
   * Tells PoCL to install none for division by zero. Its handler skips the instruction, also in
   * Java's code. Call it before PoCL starts.
   */
  static void forbidPocls() {
    setenv("POCL_SIGFPE_HANDLER", "0", /* overwrite= */ 0);
  }

  /**
   * Runs the action, then puts back the handlers that it found. One at a time, or it could find a
   * driver's.
   */
  static synchronized <T> T preservedAcross(Supplier<T> action) {
    if (Platform.isWindows()) {
      return action.get();
    }
    byte[][] saved = new byte[SIGNALS.length][ACTION_BYTES];
    for (int i = 0; i < SIGNALS.length; i++) {
      sigaction(SIGNALS[i], null, saved[i]);
    }
    try {
      return action.get();
    } finally {
      for (int i = 0; i < SIGNALS.length; i++) {
        // Fails only for SIGKILL and SIGSTOP, which nobody can take.
        sigaction(SIGNALS[i], saved[i], null);
      }
    }
  }

  private static native int setenv(String name, String value, int overwrite);

  private static native int sigaction(
      int signal, byte @Nullable [] replacement, byte @Nullable [] previous);
}
