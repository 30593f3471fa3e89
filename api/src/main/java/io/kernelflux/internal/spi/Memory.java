package io.kernelflux.internal.spi;

/** One allocation. Offsets and lengths that go with it count elements, not bytes. */
public interface Memory {
  /** The driver's own object for it; see {@link io.kernelflux.NativeAccess}. */
  default Object handle() {
    throw new UnsupportedOperationException("This device lends no handles.");
  }

  /** Blocking. */
  void free();
}
