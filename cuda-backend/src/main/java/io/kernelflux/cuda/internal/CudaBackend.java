package io.kernelflux.cuda.internal;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.internal.spi.Backend;
import io.kernelflux.internal.spi.Driver;
import java.util.List;

/** NVIDIA's GPUs. */
public final class CudaBackend implements Backend {
  static final String NAME = "cuda";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<DeviceInfo> devices() {
    return probe().gpus().stream().map(Gpu::info).toList();
  }

  @Override
  public String driverVersion(int index) {
    return probe().describeSoftware();
  }

  /** Leaves the GPU's context current on the calling thread. */
  @Override
  public Driver open(int index, DeviceOptions options) {
    Installation installation = probe();
    return CudaDriver.open(installation.gpus().get(index), installation.toolchain());
  }

  /** Every native library is first touched in here, so no other class meets a linkage error. */
  private static Installation probe() {
    try {
      return Installation.probe();
    } catch (LinkageError e) {
      throw new DeviceUnavailableException(
          """
          The native libraries of JCuda or JNA did not load on %s %s. CUDA needs x86-64 Linux or \
          Windows, org.jcuda:jcuda-natives on the class path, NVIDIA driver 525 or later, and a \
          java.io.tmpdir that libraries may be loaded from. On other platforms, use OpenCL.\
          """
              .formatted(System.getProperty("os.name"), System.getProperty("os.arch")),
          e);
    }
  }
}
