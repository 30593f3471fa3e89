package io.kernelflux.qec.internal.model;

/**
 * What a block comes to when it is run, with its repeats.
 *
 * @param shift by how many detectors it shifts what follows it
 * @param size how many instructions and targets it runs
 * @param depth how deeply its blocks are nested
 */
public record Totals(
    int detectors, int observables, int shift, long errors, long size, int depth) {}
