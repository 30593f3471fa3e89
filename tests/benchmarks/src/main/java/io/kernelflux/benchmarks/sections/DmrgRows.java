package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.benchmarks.workloads.SpinChains;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The rows of {@link NetworksSection} that find the ground states of open Heisenberg chains. */
final class DmrgRows {
  private record Run(String symmetry, double spin, int sites, int bondDimension) {
    String label() {
      return "%d spins %s with %s, bond dimension %d"
          .formatted(sites, spin == 1 ? "1" : "1/2", symmetry, bondDimension);
    }

    double fact(Measured measured, String name) {
      return measured.trial(label()).get(ONE_THREAD.entry("dmrg")).fact(name);
    }

    double energy(Measured measured) {
      return fact(measured, SpinChains.ENERGY) * SpinChains.ENERGY_UNIT;
    }

    double distance(Measured measured, double published) {
      return Math.abs(energy(measured) - published);
    }

    double denseShare(Measured measured) {
      return fact(measured, SpinChains.DENSE_SAMPLES) / fact(measured, SpinChains.SAMPLES);
    }
  }

  private static final Run HALF = new Run("SU2", 0.5, 100, 256);
  private static final Run ONE = new Run("SU2", 1, 100, 256);
  private static final List<Run> LARGE =
      List.of(new Run("U1", 1, 32, 512), new Run("U1", 0.5, 100, 512));
  private static final List<Run> ALL = Stream.concat(Stream.of(HALF, ONE), LARGE.stream()).toList();

  private DmrgRows() {}

  static List<Trial> trials(Setting setting) {
    return ALL.stream()
        .map(
            run ->
                new Trial(run.label())
                    .once()
                    .add(
                        setting,
                        ONE_THREAD,
                        "dmrg",
                        "dmrg",
                        run.symmetry,
                        run.spin,
                        setting.quick() ? 4 : run.sites,
                        setting.size(run.bondDimension)))
        .toList();
  }

  static void report(String block, Measured measured, Report report) {
    Table table =
        new Table(
            "Six sweeps of two-site DMRG on one thread. The share is from samples of the threads' stacks:",
            "Heisenberg chain",
            "Energy",
            "All, s",
            "The last, s",
            "% of it in products and factorizations");
    for (Run run : ALL) {
      table.row(
          run.label(),
          String.format(Locale.ROOT, "%.10f", run.energy(measured)),
          run.fact(measured, SpinChains.TOTAL_MILLIS) / 1e3,
          run.fact(measured, SpinChains.SWEEP_MILLIS) / 1e3,
          100 * run.denseShare(measured));
    }
    report.add(block, table);
    report.atMost(
        "DMRG of 100 spins 1/2: distance from -44.1277398932, in units of 1e-7",
        1,
        List.of(HALF.distance(measured, -44.1277398932) / 1e-7));
    report.atMost(
        "DMRG of 100 spins 1: distance from -138.940086166525, in units of 1e-6",
        1,
        List.of(ONE.distance(measured, -138.940086166525) / 1e-6));
    report.atLeast(
        "A DMRG sweep at bond dimension 512: share in products and factorizations",
        0.7,
        LARGE.stream().map(run -> run.denseShare(measured)).toList());
  }
}
