package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.internal.host.VectorSupport;

/** Looks for the Vector API once. */
final class TileMathChoice {
  static final TileMath CHOSEN =
      VectorSupport.isCompiled() && VectorTileMath.hasVectorUnit()
          ? new VectorTileMath()
          : new PlainTileMath();

  static final TableMath FEW_ROWS = new EightTables(CHOSEN, 2);

  static final TableMath MANY_ROWS =
      CHOSEN instanceof VectorTileMath && VectorTenTables.suitsProcessor()
          ? new VectorTenTables(CHOSEN)
          : new EightTables(CHOSEN, 1);

  private TileMathChoice() {}
}
