package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceUnavailableException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/** Finds the usable devices. The first success is kept, so that ids never change in a process. */
final class Discovery {
  private static final String HOW_TO_INSTALL =
      "Install your GPU's OpenCL driver, or PoCL to run on the CPU (pocl-opencl-icd on Debian and Ubuntu). The clinfo command lists what is installed.";

  private static @Nullable List<OpenClDevice> found;

  private final List<OpenClDevice> usable = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  private Discovery() {}

  static synchronized List<OpenClDevice> devices() {
    if (found == null) {
      try {
        NativeLibraries.load(NativeLibraries.LOADER);
        SignalHandlers.forbidIntels();
        PoclSignals.defuse();
        // Some loaders start every driver as soon as they are asked for the platforms.
        found = devicesOf(SignalHandlers.preservedAcross(Discovery::platforms));
      } catch (LinkageError e) {
        throw new DeviceUnavailableException("OpenCL's native code did not load: " + e, e);
      }
    }
    return found;
  }

  /** The devices of those platforms that work, GPUs first. */
  static List<OpenClDevice> devicesOf(List<cl_platform_id> platforms) {
    Discovery discovery = new Discovery();
    platforms.forEach(discovery::addPlatform);
    if (discovery.usable.isEmpty()) {
      throw new DeviceUnavailableException(
          "No OpenCL platform has a usable device.\n  "
              + String.join("\n  ", discovery.problems)
              + "\n"
              + HOW_TO_INSTALL);
    }
    discovery.usable.sort(Comparator.comparing(device -> device.type() != DeviceInfo.Type.GPU));
    return List.copyOf(discovery.usable);
  }

  private static List<cl_platform_id> platforms() {
    int[] count = new int[1];
    int code = Calls.codeOf("clGetPlatformIDs", () -> CL.clGetPlatformIDs(0, null, count));
    if (code != CL.CL_SUCCESS && code != CL.CL_PLATFORM_NOT_FOUND_KHR) {
      throw new DeviceUnavailableException(
          Calls.failure("clGetPlatformIDs", code).getMessage() + " " + HOW_TO_INSTALL);
    }
    if (code != CL.CL_SUCCESS || count[0] == 0) {
      throw new DeviceUnavailableException("No OpenCL platform is installed. " + HOW_TO_INSTALL);
    }
    cl_platform_id[] platforms = new cl_platform_id[count[0]];
    Calls.check("clGetPlatformIDs", () -> CL.clGetPlatformIDs(platforms.length, platforms, null));
    return List.of(platforms);
  }

  private void addPlatform(cl_platform_id platform) {
    String name = "A platform";
    try {
      name = Query.of(platform).text(CL.CL_PLATFORM_NAME);
      for (cl_device_id device : deviceIds(platform)) {
        addDevice(platform, name, device);
      }
    } catch (DeviceException e) {
      problems.add(name + ": " + e.getMessage());
    }
  }

  private void addDevice(cl_platform_id platform, String platformName, cl_device_id device) {
    try {
      usable.add(OpenClDevice.describe(platform, device));
    } catch (DeviceException e) {
      problems.add(platformName + ": " + e.getMessage());
    }
  }

  private static cl_device_id[] deviceIds(cl_platform_id platform) {
    int[] count = new int[1];
    // Other loaders leave it to this call to start the driver.
    Calls.check(
        "clGetDeviceIDs",
        () ->
            SignalHandlers.preservedAcross(
                () -> CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count)));
    cl_device_id[] ids = new cl_device_id[count[0]];
    Calls.check(
        "clGetDeviceIDs",
        () -> CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, ids.length, ids, null));
    return ids;
  }
}
