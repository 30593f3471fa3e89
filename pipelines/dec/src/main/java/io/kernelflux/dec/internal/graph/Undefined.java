package io.kernelflux.dec.internal.graph;

/** An operator was given types that it does not take. {@link Lowering} words the error. */
final class Undefined extends RuntimeException {
  private static final long serialVersionUID = 1;

  Undefined() {
    super(null, null, false, false);
  }

  static void unless(boolean defined) {
    if (!defined) {
      throw new Undefined();
    }
  }
}
