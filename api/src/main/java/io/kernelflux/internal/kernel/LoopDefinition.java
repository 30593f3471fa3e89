package io.kernelflux.internal.kernel;

import io.kernelflux.LoopStrategy;
import java.util.List;

/** A loop, as the library sees it. */
public record LoopDefinition(
    int bound,
    List<LaunchDefinition> prologue,
    List<LaunchDefinition> phases,
    List<LaunchDefinition> epilogue,
    LoopStrategy strategy) {}
