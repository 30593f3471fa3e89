package io.kernelflux.stabilizer;

/**
 * The result of measuring a Pauli.
 *
 * @param eigenvalue +1 or -1
 * @param random whether both were possible, so that the seed decided
 */
public record Outcome(int eigenvalue, boolean random) {}
