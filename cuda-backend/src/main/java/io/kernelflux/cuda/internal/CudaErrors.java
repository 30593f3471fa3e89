package io.kernelflux.cuda.internal;

import static jcuda.driver.CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED;
import static jcuda.driver.CUresult.CUDA_ERROR_ECC_UNCORRECTABLE;
import static jcuda.driver.CUresult.CUDA_ERROR_NVLINK_UNCORRECTABLE;
import static jcuda.driver.CUresult.CUDA_ERROR_OUT_OF_MEMORY;
import static jcuda.driver.CUresult.CUDA_ERROR_UNKNOWN;
import static jcuda.driver.CUresult.CUDA_SUCCESS;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.DeviceMemoryException;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.driver.CUresult;

/**
 * Turns the driver's result codes into exceptions. Calls come as lambdas because any library in the
 * process can make JCuda throw its codes instead of returning them.
 */
final class CudaErrors {
  /** The codes that cuda.h says leave the process unusable. Some are too new for JCuda to name. */
  private static final Set<Integer> STICKY =
      Set.of(226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911);

  /** Memory or a link has failed beyond correction, or another library has reset the GPU. */
  private static final Set<Integer> DATA_LOST =
      Set.of(
          CUDA_ERROR_ECC_UNCORRECTABLE,
          CUDA_ERROR_NVLINK_UNCORRECTABLE,
          CUDA_ERROR_CONTEXT_IS_DESTROYED);

  /** JCuda's exception holds only a code's name. Loaded when the first one is thrown. */
  private static final class Thrown {
    static final Map<String, Integer> CODES =
        IntStream.rangeClosed(1, CUDA_ERROR_UNKNOWN)
            .boxed()
            .collect(Collectors.toMap(CUresult::stringFor, code -> code));
  }

  private CudaErrors() {}

  static void check(String name, IntSupplier call) {
    requireSuccess(name, codeOf(call));
  }

  /** Makes a call whose code the caller will judge. */
  static int codeOf(IntSupplier call) {
    try {
      return call.getAsInt();
    } catch (CudaException thrown) {
      return Thrown.CODES.getOrDefault(thrown.getMessage(), CUDA_ERROR_UNKNOWN);
    }
  }

  static void requireSuccess(String call, int code) {
    if (code == CUDA_ERROR_OUT_OF_MEMORY) {
      throw new DeviceMemoryException(describe(call, code));
    }
    if (STICKY.contains(code) || DATA_LOST.contains(code)) {
      throw new DeviceLostException(describe(call, code));
    }
    if (code != CUDA_SUCCESS) {
      throw new DeviceException(describe(call, code));
    }
  }

  static String describe(String call, int code) {
    String failure = call + " failed with " + CUresult.stringFor(code) + " (" + code + ").";
    if (DATA_LOST.contains(code)) {
      return failure + " The GPU's data is lost. Close the device and open it again.";
    }
    return STICKY.contains(code)
        ? failure
            + " The cause may be an earlier kernel. The GPU's data is lost, and this process must"
            + " restart before it uses CUDA again, on any GPU."
        : failure;
  }

  /** Makes something from a temporary that is then discarded. After a failure neither remains. */
  static <T> T makeThenDiscard(Supplier<T> make, Runnable discard, Consumer<T> release) {
    T made;
    try {
      made = make.get();
    } catch (RuntimeException e) {
      cleanUpAfter(e, discard);
      throw e;
    }
    try {
      discard.run();
    } catch (DeviceException e) {
      cleanUpAfter(e, () -> release.accept(made));
      throw e;
    }
    return made;
  }

  /** Runs the cleanup, without letting a second failure hide the first. */
  static void cleanUpAfter(Throwable failure, Runnable cleanup) {
    try {
      cleanup.run();
    } catch (DeviceException second) {
      failure.addSuppressed(second);
    }
  }
}
