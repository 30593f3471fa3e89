package io.kernelflux.internal.spi;

/** One allocation. Offsets and lengths that go with it count elements, not bytes. */
public interface Memory {
  /** Blocking. */
  void free();
}
