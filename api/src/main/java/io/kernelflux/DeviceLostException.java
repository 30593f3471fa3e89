package io.kernelflux;

import org.jspecify.annotations.Nullable;

/** A device has failed for good: its memory is lost, and every later operation on it fails too. */
public final class DeviceLostException extends DeviceException {
  private static final long serialVersionUID = 1L;

  public DeviceLostException(String message) {
    super(message);
  }

  public DeviceLostException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
