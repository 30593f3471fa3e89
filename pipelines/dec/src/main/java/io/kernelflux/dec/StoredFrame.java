package io.kernelflux.dec;

import java.nio.file.Path;

/**
 * A frame of a series on disk, from which its simulation can go on.
 *
 * @param index the series' {@code .pvd} file
 * @param number the frame's place in the series, from 0
 */
public record StoredFrame(Path index, long number, Snapshot snapshot) {}
