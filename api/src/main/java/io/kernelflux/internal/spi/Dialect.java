package io.kernelflux.internal.spi;

/**
 * What a back end brings to the compiler.
 *
 * @param language "CUDA" or "OpenCL"
 * @param prelude defines the macros and functions that {@code semantics.h} lists
 * @param hasVectors whether the prelude has a type of eight longs; if not, they are kept apart
 * @param loopsOverLanes whether a group is launched with one lane, which does the work of all
 * @param device its name, for messages
 */
public record Dialect(
    String language,
    String prelude,
    boolean hasVectors,
    boolean hasDouble,
    boolean loopsOverLanes,
    String device) {}
