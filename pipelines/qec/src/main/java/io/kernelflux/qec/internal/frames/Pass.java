package io.kernelflux.qec.internal.frames;

import java.util.stream.IntStream;

/**
 * A stretch of a circuit between the braces of its loops. It is encoded once, and may run often.
 *
 * @param start where its levels begin among the tasks
 * @param end where they end
 * @param measurements how many it makes
 * @param outputs how many bits it adds to a shot
 * @param cost its operations on a row, and its strikes
 */
record Pass(int start, int end, int measurements, int outputs, double cost) {
  IntStream encoded() {
    return IntStream.of(start, end, measurements, outputs);
  }
}
