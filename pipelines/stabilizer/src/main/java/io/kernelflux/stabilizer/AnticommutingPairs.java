package io.kernelflux.stabilizer;

/**
 * Any rows sorted into pairs and a commuting rest, as QuantumClifford's {@code
 * canonicalize_noncomm} does it. Row k of {@code logicalX} anticommutes with row k of {@code
 * logicalZ}, and all else commutes. Every phase is +, and any of the three may have no rows.
 *
 * @param stabilizers the rest, without the identity and exact repeats
 */
public record AnticommutingPairs(Tableau logicalX, Tableau logicalZ, Tableau stabilizers) {}
