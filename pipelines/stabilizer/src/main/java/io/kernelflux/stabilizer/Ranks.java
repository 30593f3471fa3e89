package io.kernelflux.stabilizer;

/**
 * The ranks that the standard form reveals.
 *
 * @param xRank how many rows, from the top, have an X or a Y
 * @param rank how many rows are independent; those after them are identity up to a phase
 */
public record Ranks(int xRank, int rank) {}
