package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.GroupFunction.Group;

/** The alpha and beta of an {@link Update}, as a twin gets them. */
record Factors(double alphaRe, double alphaIm, double betaRe, double betaIm) {
  Factors(Group group) {
    this(
        group.scalar("alphaRe").doubleValue(),
        group.scalar("alphaIm").doubleValue(),
        group.scalar("betaRe").doubleValue(),
        group.scalar("betaIm").doubleValue());
  }

  boolean areReal() {
    return alphaIm == 0 && betaIm == 0;
  }

  boolean keepTarget() {
    return betaRe != 0 || betaIm != 0;
  }
}
