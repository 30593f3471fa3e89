package io.kernelflux.stabilizer.internal.picture;

/**
 * One line of a plot.
 *
 * @param label empty to leave it out of the legend
 * @param errors how far each point's bar reaches, up and down
 */
@SuppressWarnings("ArrayRecordComponent")
public record Series(String label, double[] xs, double[] ys, double[] errors) {}
