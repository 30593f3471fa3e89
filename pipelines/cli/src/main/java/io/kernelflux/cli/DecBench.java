package io.kernelflux.cli;

import picocli.CommandLine.Command;

@Command(name = "dec", hidden = true)
final class DecBench {
  DecBench(BenchCommand bench) {}
}
