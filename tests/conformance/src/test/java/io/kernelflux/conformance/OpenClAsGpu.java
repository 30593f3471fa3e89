package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.internal.device.ManagedDevice;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.opencl.internal.OpenClBackend;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.stream.IntStream;

/** An OpenCL CPU, told that it is a GPU, so that it runs the kernels that only a GPU gets. */
final class OpenClAsGpu {
  // How each platform's version goes on after its number.
  static final String POCL = " PoCL ";
  static final String INTEL = " LINUX,";

  private OpenClAsGpu() {}

  /**
   * Opens the first device whose driver's version has these words.
   *
   * @param mostLanes what each kernel is built with, if it asks for more
   */
  static Device open(String driverVersion, int mostLanes, DeviceOptions options) {
    OpenClBackend backend = new OpenClBackend();
    int index =
        IntStream.range(0, backend.devices().size())
            .filter(each -> backend.driverVersion(each).contains(driverVersion))
            .findFirst()
            .orElseThrow(
                () ->
                    new DeviceUnavailableException(
                        "That OpenCL driver is not installed. See docs/testing.md."));
    // A GPU's limit on spins would be a tenth of a second here, which a busy machine can exceed.
    System.setProperty("kernelflux.barrierSpins", String.valueOf(1L << 36));
    return new ManagedDevice(posing(backend.open(index, options), mostLanes), options);
  }

  private static Driver posing(Driver driver, int mostLanes) {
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
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          try {
            return switch (method.getName()) {
              case "info" -> posed;
              case "compile" -> driver.compile(limited((KernelCode) arguments[0], mostLanes));
              default -> method.invoke(driver, arguments);
            };
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return (Driver)
        Proxy.newProxyInstance(
            Driver.class.getClassLoader(), new Class<?>[] {Driver.class}, handler);
  }

  private static KernelCode limited(KernelCode code, int mostLanes) {
    if (code.fewestLanes() > mostLanes) {
      throw new IllegalArgumentException(code.entry() + " needs " + code.fewestLanes() + " lanes.");
    }
    int lanes = Math.min(code.lanes(), mostLanes);
    return new KernelCode(
        code.name(),
        code.entry(),
        lanes,
        code.fewestLanes(),
        code.phase(),
        code.needs(),
        code.body());
  }
}
