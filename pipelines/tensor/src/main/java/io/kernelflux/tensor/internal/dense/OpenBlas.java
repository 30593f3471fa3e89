package io.kernelflux.tensor.internal.dense;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceUnavailableException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.jspecify.annotations.Nullable;
import reactor.util.Loggers;

/**
 * Loads OpenBLAS when it is first needed, and holds it to the thread that calls it: kernelflux
 * shares out the work itself. Both methods block until it has loaded.
 */
public final class OpenBlas {
  private static final AtomicBoolean HAS_WARNED = new AtomicBoolean();

  private static final class ForProducts {
    static final @Nullable String FAILURE = load(openblas_nolapack.class);
  }

  /** The binding of LAPACK is large, and products do without it. */
  private static final class WithLapack {
    static final @Nullable String FAILURE =
        ForProducts.FAILURE != null ? ForProducts.FAILURE : load(openblas.class);
  }

  private OpenBlas() {}

  /** Whether products can go to it. The first no is logged, with what to add. */
  public static boolean canMultiply() {
    String failure = ForProducts.FAILURE;
    if (failure != null && !HAS_WARNED.getAndSet(true)) {
      Loggers.getLogger(OpenBlas.class).warn("Large products are slow. " + failure);
    }
    return failure == null;
  }

  /** Throws {@link DeviceUnavailableException}, with what to add, unless LAPACK can be called. */
  public static void requireLapack() {
    String failure = WithLapack.FAILURE;
    if (failure != null) {
      throw new DeviceUnavailableException("Tensors cannot be factorized. " + failure);
    }
  }

  /**
   * Gives null, or else what to do. It loads on a thread of its own: a cancel interrupts the
   * caller's, which would fail the load for good.
   */
  private static @Nullable String load(Class<?> binding) {
    Runnable loading =
        () -> {
          Loader.load(binding);
          openblas_nolapack.blas_set_num_threads(1);
        };
    try {
      CompletableFuture.runAsync(loading, task -> new Thread(task, "kernelflux-openblas").start())
          .join();
      return null;
    } catch (CompletionException failure) {
      return remedy(requireNonNull(failure.getCause()));
    }
  }

  private static String remedy(Throwable failure) {
    String platform = Loader.Detector.getPlatform();
    return ("OpenBLAS did not load on %s. Add the dependency org.bytedeco:openblas:%s with the"
            + " classifier %s, or build the command with -Popenblas-%s. On Linux it needs glibc"
            + " 2.35 or later. The cause: %s")
        .formatted(
            platform,
            openblas_nolapack.class.getPackage().getImplementationVersion(),
            platform,
            platform,
            failure.getMessage());
  }
}
