package io.kernelflux.cli;

import picocli.CommandLine.Command;

@Command(name = "tensor", hidden = true)
final class TensorBench {
  TensorBench(BenchCommand bench) {}
}
