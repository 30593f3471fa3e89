package io.kernelflux.dec.internal.run;

/** The slots of a solver's buffer of scalars, which only kernels read and write. */
enum Scalars {
  /** Multiplies vectors before they are squared. */
  SCALE,
  /**
   * What residuals are relative to: the right-hand side, or the first residual if that is larger.
   */
  NORM,
  /** The residual at which the next check is due. */
  GOAL,
  /** The true residual at the last check, or -1. */
  CHECKED,
  /** The iterations so far, without the checks. */
  COUNT,
  /** 1 in an iteration that finds the true residual. */
  CHECKING,
  /** 1 while nothing reads the multigrid's result. */
  RESTING,
  /** 1 once the matrix has taken a direction, or the residual, to 0. */
  SINGULAR,

  // The coefficients of dec_direct and dec_descend.
  FRESH,
  CARRY,
  STEP,
  KEEP,
  TURN,

  // The methods' own, which dec_steer explains.
  RHO,
  LENGTH,
  ALPHA,
  BETA,
  LAST_BETA,
  PHI,
  COSINE,
  SINE,
  DELTA,
  EPSILON,

  // The coefficients of the two recurrences of dec_recur.
  BASIS,
  BASIS_LAST,
  BASIS_BEFORE,
  DIRECTION,
  DIRECTION_LAST,
  DIRECTION_BEFORE
}
