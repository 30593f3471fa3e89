package io.kernelflux;

import org.jspecify.annotations.Nullable;

/** A kernel's source is wrong, or a device cannot run it. The message gives the file and line. */
public final class KernelCompileException extends DeviceException {
  private static final long serialVersionUID = 1L;

  public KernelCompileException(String message) {
    super(message);
  }

  public KernelCompileException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
