package io.kernelflux.stabilizer;

/**
 * A code's stabilizers completed to a basis, as QuantumClifford's {@code MixedDestabilizer} gives
 * it. Row k of the destabilizers anticommutes with row k of the stabilizers and with no other of
 * them, and row k of {@code logicalX} only with row k of {@code logicalZ}. Any of the four may have
 * no rows.
 *
 * @param stabilizers independent rows, with their signs
 */
public record Logicals(
    Tableau stabilizers, Tableau destabilizers, Tableau logicalX, Tableau logicalZ) {}
