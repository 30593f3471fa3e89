package io.kernelflux.stabilizer;

import java.util.Optional;

/**
 * How far a canonicalization has come.
 *
 * @param fraction an estimate that never falls, and is 1 only in the last value
 * @param result present only in the last value
 */
public record Progress(double fraction, Optional<Pivots> result) {}
