package io.kernelflux.cli.qec;

import io.kernelflux.qec.Sampler;
import io.kernelflux.qec.Shots;
import picocli.CommandLine.Command;

@Command(name = "sample", description = "Samples the measurements of a noisy circuit.")
final class SampleCommand extends SamplingCommand {
  @Override
  public void run() {
    sample(Sampler::ofMeasurements, Shots::count, output.checked(streams()));
  }
}
