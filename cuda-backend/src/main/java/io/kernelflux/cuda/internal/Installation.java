package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jcuda.driver.CUresult.CUDA_ERROR_NO_DEVICE;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.JCudaDriver.cuDeviceGetCount;
import static jcuda.driver.JCudaDriver.cuDriverGetVersion;
import static jcuda.driver.JCudaDriver.cuInit;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import io.kernelflux.DeviceUnavailableException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** This machine's GPUs, at least one, and a compiler whose output their driver can load. */
record Installation(List<Gpu> gpus, Toolchain toolchain) {
  static final String DRIVER_LIBRARY = Platform.isWindows() ? "nvcuda.dll" : "libcuda.so.1";

  private static final String DRIVER_DOWNLOADS = "https://www.nvidia.com/drivers";

  /**
   * Checks each part in the order in which a user would install them.
   *
   * @throws DeviceUnavailableException for the first that is missing
   */
  static Installation probe() {
    requireDriverLibrary();
    int count = countGpus();
    CudaCompiler compiler = CudaCompiler.load();
    File deviceRuntime =
        NvrtcSearch.ofThisProcess()
            .deviceRuntimesNear(compiler.library())
            .filter(compiler::linksWith)
            .findFirst()
            .orElse(null);
    Toolchain toolchain = new Toolchain(compiler, driverVersion(), deviceRuntime);
    requireRecentDriver(toolchain);
    List<Gpu> gpus = IntStream.range(0, count).mapToObj(i -> Gpu.query(i, toolchain)).toList();
    compiler.requireSupport(gpus.stream().mapToInt(Gpu::architecture).max().orElseThrow());
    return new Installation(gpus, toolchain);
  }

  /** The versions of all that stands between a job and the GPU. */
  String describeSoftware() {
    return "CUDA %s%s, NVRTC %s, %s, %s"
        .formatted(
            dotted(toolchain.driverVersion()),
            driverFile(),
            dotted(toolchain.compiler().version()),
            ToolkitLibrary.CUBLAS.describe(toolchain.compiler()),
            ToolkitLibrary.CUSOLVER.describe(toolchain.compiler()));
  }

  private static String dotted(int version) {
    return version / 1000 + "." + version % 1000 / 10;
  }

  /** The driver does not tell its own release, but on Linux its file is named for it. */
  private static String driverFile() {
    try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"), ISO_8859_1)) {
      return mappings
          .filter(mapping -> mapping.contains("/libcuda.so"))
          .map(mapping -> " (" + mapping.substring(mapping.lastIndexOf('/') + 1) + ")")
          .findFirst()
          .orElse("");
    } catch (IOException notLinux) {
      return "";
    }
  }

  /** Asks JNA, since JCuda would unpack its natives first and then fail for good. */
  private static void requireDriverLibrary() {
    // JNA unpacks a library of its own, whose failure must not pass for a missing driver.
    NativeLibrary.getProcess();
    try {
      NativeLibrary.getInstance(DRIVER_LIBRARY);
    } catch (UnsatisfiedLinkError e) {
      throw new DeviceUnavailableException(
          """
          NVIDIA's driver is not installed: %s did not load. Get it from %s. \
          A container must be given the host's, as with docker run --gpus all.\
          """
              .formatted(DRIVER_LIBRARY, DRIVER_DOWNLOADS),
          e);
    }
  }

  private static int countGpus() {
    int started = CudaErrors.codeOf(() -> cuInit(0));
    int[] count = {0};
    if (started == CUDA_SUCCESS) {
      check("cuDeviceGetCount", () -> cuDeviceGetCount(count));
    } else if (started != CUDA_ERROR_NO_DEVICE) {
      throw new DeviceUnavailableException(
          CudaErrors.describe("cuInit", started)
              + " Check that nvidia-smi works. If the driver was just updated, reboot.");
    }
    if (count[0] == 0) {
      throw new DeviceUnavailableException(
          "NVIDIA's driver is installed, but sees no GPU."
              + " Check that nvidia-smi lists one, and that CUDA_VISIBLE_DEVICES does not hide it.");
    }
    return count[0];
  }

  private static int driverVersion() {
    int[] version = {0};
    check("cuDriverGetVersion", () -> cuDriverGetVersion(version));
    return version[0];
  }

  /** A driver loads the binaries of any NVRTC up to its own major version. */
  private static void requireRecentDriver(Toolchain toolchain) {
    int nvrtcMajor = toolchain.compiler().version() / 1000;
    if (toolchain.driverVersion() / 1000 < nvrtcMajor) {
      throw new DeviceUnavailableException(
          """
          NVIDIA's driver supports CUDA %s, which is too old for NVRTC %d. Update it from %s \
          (CUDA 12 needs driver 525, and CUDA 13 driver 580), or set %s to an NVRTC that it supports.\
          """
              .formatted(
                  dotted(toolchain.driverVersion()),
                  nvrtcMajor,
                  DRIVER_DOWNLOADS,
                  NvrtcSearch.VARIABLE));
    }
  }
}
