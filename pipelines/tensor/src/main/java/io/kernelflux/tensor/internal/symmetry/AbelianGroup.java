package io.kernelflux.tensor.internal.symmetry;

import io.kernelflux.tensor.FusionRules;

/** Rules whose F and R symbols are all 1, so that they add nothing to any coefficient. */
public interface AbelianGroup extends FusionRules {
  @Override
  default Braiding braiding() {
    return Braiding.BOSONIC;
  }
}
