package io.kernelflux.dec.internal.graph;

/** Why a term is refused. {@link Lowering} makes it an error at the term's position. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    super(reason, null, false, false);
  }
}
