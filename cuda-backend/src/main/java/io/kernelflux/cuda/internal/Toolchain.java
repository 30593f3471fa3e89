package io.kernelflux.cuda.internal;

import io.kernelflux.internal.cache.CacheKey;
import io.kernelflux.internal.spi.KernelCode;
import java.io.File;
import org.jspecify.annotations.Nullable;

/**
 * What turns source into a loaded kernel.
 *
 * @param driverVersion the CUDA version that the driver supports: 12060 for 12.6
 * @param deviceRuntime the library that a kernel needs to launch others, if one that suits the
 *     compiler is installed
 */
record Toolchain(CudaCompiler compiler, int driverVersion, @Nullable File deviceRuntime) {
  /**
   * The driver links only what is no newer than itself, even by a minor version, and the device
   * runtime has code only for the GPUs that its NVRTC knows.
   */
  boolean linksDeviceRuntimeFor(int architecture) {
    return deviceRuntime != null
        && driverVersion >= compiler.version()
        && compiler.knows(architecture);
  }

  CacheKey cacheKey(KernelCode code, int architecture) {
    return new CacheKey(
        compiler.fullSource(code),
        String.join(" ", compiler.options(code, architecture)),
        "NVRTC " + compiler.version(),
        // NVRTC does not report its patch level, but the file's size tells those apart.
        String.valueOf(compiler.library().length()),
        "driver " + driverVersion,
        "sm_" + architecture);
  }
}
