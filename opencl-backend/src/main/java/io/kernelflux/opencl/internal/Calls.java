package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jocl.CL;
import org.jocl.CLException;

/**
 * Checks OpenCL's result codes. Calls come as lambdas because any library in the process can make
 * JOCL throw its codes instead of returning them.
 */
final class Calls {
  private Calls() {}

  /** Makes a call that returns its code. */
  static void check(String name, IntSupplier call) {
    int code = codeOf(name, call);
    if (code != CL.CL_SUCCESS) {
      throw failure(name, code);
    }
  }

  /** Makes a call that returns an object, and stores its code in the array that it is given. */
  static <T> T create(String name, Function<int[], T> call) {
    int[] code = new int[1];
    T created;
    try {
      created = call.apply(code);
    } catch (CLException e) {
      throw failure(name, e.getStatus());
    } catch (LinkageError | UnsupportedOperationException e) {
      throw missing(name, e);
    }
    if (code[0] != CL.CL_SUCCESS) {
      throw failure(name, code[0]);
    }
    return created;
  }

  /** Makes a call whose code the caller will judge. */
  static int codeOf(String name, IntSupplier call) {
    try {
      return call.getAsInt();
    } catch (CLException e) {
      return e.getStatus();
    } catch (LinkageError | UnsupportedOperationException e) {
      throw missing(name, e);
    }
  }

  static DeviceException failure(String what, int code) {
    String message = what + " failed with " + CL.stringFor_errorCode(code) + " (" + code + ").";
    return switch (code) {
      case CL.CL_MEM_OBJECT_ALLOCATION_FAILURE,
          CL.CL_OUT_OF_HOST_MEMORY,
          CL.CL_INVALID_BUFFER_SIZE ->
          new DeviceMemoryException(message);
      default -> new DeviceException(message);
    };
  }

  private static DeviceException missing(String name, Throwable cause) {
    return new DeviceException(
        "The OpenCL library lacks " + name + ". Update it to OpenCL 1.2 or later.", cause);
  }
}
