package io.kernelflux;

import org.jspecify.annotations.Nullable;

/** Data does not fit on a device. The device and its other data are unharmed. */
public final class DeviceMemoryException extends DeviceException {
  private static final long serialVersionUID = 1L;

  public DeviceMemoryException(String message) {
    super(message);
  }

  public DeviceMemoryException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
