package io.kernelflux.benchmarks.results;

import java.util.Map;

/**
 * What a section ran on.
 *
 * @param cores physical cores
 * @param present the name or version of each part, device and peer
 * @param missing for each device or peer that is absent, how to get it
 */
public record Machine(
    String processor, int cores, Map<String, String> present, Map<String, String> missing) {}
