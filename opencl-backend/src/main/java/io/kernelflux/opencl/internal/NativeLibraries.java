package io.kernelflux.opencl.internal;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import io.kernelflux.DeviceUnavailableException;
import org.jocl.CL;

/** Loads the native code, and says which piece is missing if it cannot. */
final class NativeLibraries {
  /** The library that passes each call on to a vendor's driver. JOCL opens the same one. */
  static final String LOADER = Platform.isLinux() ? "libOpenCL.so.1" : "OpenCL";

  private NativeLibraries() {}

  static void load(String loader) {
    loadBinding("JNA", NativeLibrary::getProcess);
    // Before JOCL, which prints to the console when it finds no loader.
    try {
      DirectCalls.link(NativeLibrary.getInstance(loader));
    } catch (LinkageError e) {
      throw new DeviceUnavailableException(
          "The OpenCL loader ("
              + loader
              + ") is missing. Install your GPU's driver, or on Debian and Ubuntu the packages ocl-icd-libopencl1 and, to run on the CPU, pocl-opencl-icd.",
          e);
    }
    loadBinding("JOCL", () -> CL.stringFor_errorCode(CL.CL_SUCCESS));
  }

  private static void loadBinding(String name, Runnable firstUse) {
    try {
      firstUse.run();
    } catch (LinkageError e) {
      throw new DeviceUnavailableException(
          "The native part of %s did not load on %s %s. Use Linux or macOS on x86-64 or ARM64, or Windows on x86-64, and set java.io.tmpdir to a folder that allows writing and executing."
              .formatted(name, System.getProperty("os.name"), System.getProperty("os.arch")),
          e);
    }
  }
}
