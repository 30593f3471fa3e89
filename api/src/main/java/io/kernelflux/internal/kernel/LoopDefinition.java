package io.kernelflux.internal.kernel;

import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.List;

/** The one implementation of {@link Loop}. */
public record LoopDefinition(
    int bound,
    List<LaunchDefinition> prologue,
    List<LaunchDefinition> phases,
    List<LaunchDefinition> epilogue,
    LoopStrategy strategy)
    implements Loop {

  public LoopDefinition(int bound, List<Launch> phases) {
    this(bound, List.of(), definitions(phases), List.of(), LoopStrategy.AUTO);
    if (bound < 0) {
      throw new IllegalArgumentException("A loop cannot run " + bound + " iterations.");
    }
    if (phases.isEmpty()) {
      throw new IllegalArgumentException("A loop needs at least one phase.");
    }
  }

  @Override
  public Loop withPrologue(Launch... launches) {
    return new LoopDefinition(bound, definitions(List.of(launches)), phases, epilogue, strategy);
  }

  @Override
  public Loop withEpilogue(Launch... launches) {
    return new LoopDefinition(bound, prologue, phases, definitions(List.of(launches)), strategy);
  }

  @Override
  public Loop withStrategy(LoopStrategy strategy) {
    return new LoopDefinition(bound, prologue, phases, epilogue, strategy);
  }

  private static List<LaunchDefinition> definitions(List<Launch> launches) {
    return launches.stream().map(LaunchDefinition.class::cast).toList();
  }
}
