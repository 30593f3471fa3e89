package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.internal.spi.Backend;
import io.kernelflux.internal.spi.Driver;
import java.util.List;
import java.util.stream.IntStream;

/** The devices of every OpenCL platform, GPUs first. */
public final class OpenClBackend implements Backend {
  static final String NAME = "opencl";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<DeviceInfo> devices() {
    List<OpenClDevice> devices = Discovery.devices();
    return IntStream.range(0, devices.size()).mapToObj(i -> devices.get(i).info(i)).toList();
  }

  @Override
  public boolean hasDouble(int index) {
    return Discovery.devices().get(index).limits().doubles();
  }

  @Override
  public String driverVersion(int index) {
    return Discovery.devices().get(index).driverVersion();
  }

  @Override
  public Driver open(int index, DeviceOptions options) {
    OpenClDevice device = Discovery.devices().get(index);
    return OpenClDriver.open(device, device.info(index));
  }
}
