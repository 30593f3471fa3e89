package io.kernelflux.stabilizer;

/** The canonical forms. Each agrees with its peer bit for bit, and takes any rows. */
public enum Form {
  /** QuantumClifford's {@code canonicalize!}: all x pivots and then all z pivots, from the top. */
  STANDARD,

  /**
   * QuantumClifford's {@code canonicalize_rref!}: each qubit's x pivot and then its z pivot, from
   * the bottom. {@link CanonicalOptions#withQubits} restricts it to a list of qubits.
   */
  RREF,

  /**
   * QuantumClifford's {@code canonicalize_gott!}. The result has its columns reordered, as {@link
   * Pivots#permutation} tells.
   */
  GOTTESMAN,

  /** QuantumClifford's {@code canonicalize_clip!}: at most two rows begin or end on each qubit. */
  CLIPPED,

  /**
   * Stim's {@code canonical_stabilizers}: each qubit's x pivot and then its z pivot, from the top.
   * A {@link CanonicalForm} leaves out the identity rows that follow, and is an error if one has
   * another phase than +. A {@link DeviceTableau} keeps its shape, and so keeps them.
   */
  STIM
}
