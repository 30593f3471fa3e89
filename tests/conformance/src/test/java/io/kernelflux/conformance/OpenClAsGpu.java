package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.internal.runtime.ManagedDevice;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.opencl.internal.OpenClBackend;
import java.lang.reflect.Proxy;

/** Any OpenCL device, told that it is a GPU, so that it runs the kernels that only a GPU gets. */
final class OpenClAsGpu {
  private OpenClAsGpu() {}

  static Device open(DeviceOptions options) {
    // A GPU's limit on spins would be a tenth of a second here, which a busy machine can exceed.
    System.setProperty("kernelflux.barrierSpins", String.valueOf(1L << 36));
    Driver driver = new OpenClBackend().open(0, options);
    return new ManagedDevice(posingAsGpu(driver), options);
  }

  private static Driver posingAsGpu(Driver driver) {
    DeviceInfo own = driver.info();
    DeviceInfo posed =
        new DeviceInfo(
            own.id(),
            own.name(),
            DeviceInfo.Type.GPU,
            own.processors(),
            own.memoryBytes(),
            own.maxBufferBytes(),
            own.strategies());
    return (Driver)
        Proxy.newProxyInstance(
            Driver.class.getClassLoader(),
            new Class<?>[] {Driver.class},
            (proxy, method, arguments) ->
                method.getName().equals("info") ? posed : method.invoke(driver, arguments));
  }
}
