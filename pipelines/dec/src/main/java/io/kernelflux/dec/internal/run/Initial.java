package io.kernelflux.dec.internal.run;

import io.kernelflux.dec.Field;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The numbers that a simulation starts from.
 *
 * @param masks by the name of the field that each holds fixed
 * @param steps the simulation lasts for dt times this
 * @param snapshotEvery the time between snapshots, in units of dt
 * @param relativeError what an adaptive step may err by, relative to a value
 * @param absoluteError and besides that
 * @param toField takes over the values that a field of this name has in a snapshot
 */
public record Initial(
    Map<String, double[]> fields,
    Map<String, double[]> masks,
    double dt,
    long steps,
    long snapshotEvery,
    double relativeError,
    double absoluteError,
    BiFunction<String, double[], Field> toField) {}
