package io.kernelflux;

import org.jspecify.annotations.Nullable;

/** A device, its driver or a kernel failed. */
public class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DeviceException(String message) {
    super(message);
  }

  public DeviceException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
