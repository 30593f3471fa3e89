package io.kernelflux;

import org.jspecify.annotations.Nullable;

/** A device is absent. The message says what is missing and how to install it. */
public final class DeviceUnavailableException extends DeviceException {
  private static final long serialVersionUID = 1L;

  public DeviceUnavailableException(String message) {
    super(message);
  }

  public DeviceUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
