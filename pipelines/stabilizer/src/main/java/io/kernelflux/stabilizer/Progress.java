package io.kernelflux.stabilizer;

/**
 * How far a canonicalization has come.
 *
 * @param fraction an estimate that never falls, and is 1 only in the last value
 * @param ranks the pivots found so far; in the last value, the tableau's ranks
 */
public record Progress(double fraction, Ranks ranks) {}
