package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.internal.host.VectorSupport;

/** Looks for the Vector API once. */
final class TileMathChoice {
  static final TileMath CHOSEN =
      VectorSupport.isCompiled() && VectorTileMath.hasVectorUnit()
          ? new VectorTileMath()
          : new PlainTileMath();

  private TileMathChoice() {}
}
