package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACES;
import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;
import static io.kernelflux.benchmarks.sections.Cells.each;
import static io.kernelflux.benchmarks.sections.Cells.everywhere;
import static io.kernelflux.benchmarks.suite.Place.CUDA;
import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.cli.workloads.DecWorkloads;
import io.kernelflux.cli.workloads.Workload;
import java.util.List;
import java.util.function.Function;

/** Exterior calculus, beside sparse matrices, a copy and CombinatorialSpaces. */
final class DecSection implements Section {
  private static final String ADVECTION = "advection-diffusion";
  private static final List<String> FUSED = List.of("wedge01", "wedge11", "laplacian", ADVECTION);
  private static final String MILLION = "a million triangles";
  private static final String TEN_MILLION = "ten million triangles";
  private static final String CSR = ADVECTION + "-csr";
  private static final String GMSH_MILLION = "a million triangles from Gmsh";
  private static final String GMSH_FILE = "square.msh";
  private static final List<String> ON_GMSH = List.of("wedge01", ADVECTION, CSR);
  private static final String AS_WRITTEN = "as-written";
  private static final String SHUFFLED = "shuffled";
  private static final String SET_UP = "setup";
  private static final String PEER = "CombinatorialSpaces, estimate";

  @Override
  public String name() {
    return "dec";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    int side = setting.size(DecWorkloads.sideFor(1_000_000));
    int largeSide = setting.size(DecWorkloads.sideFor(10_000_000));
    Trial million = new Trial(MILLION).warmedFor(0.4).slices(0.05);
    Trial tenMillion = new Trial(TEN_MILLION);
    for (Place place : setting.places()) {
      for (String name : DecWorkloads.NAMES) {
        million.add(setting, place, name, "dec", side, name);
        if (place.isGpu()) {
          tenMillion.add(setting, place, name, "dec", largeSide, name);
        }
      }
    }
    Trial meshing =
        new Trial("meshing")
            .once()
            .add("square", Runner.GMSH, "square", setting.size(1_000_000), GMSH_FILE);
    Trial gmsh = new Trial(GMSH_MILLION).needing(Runner.GMSH).warmedFor(0.4).slices(0.05);
    for (String order : List.of(AS_WRITTEN, SHUFFLED)) {
      for (String name : ON_GMSH) {
        gmsh.add(setting, ONE_THREAD, order + " " + name, "dec", GMSH_FILE, order, name);
      }
    }
    Trial setUp =
        new Trial(SET_UP)
            .warmedFor(4)
            .rounds(3)
            .add(SET_UP, Runner.SMALL_HEAP, "dec jvm/1", side, SET_UP);
    return List.of(
        JuliaPeers.withYardstick(million, setting),
        meshing,
        gmsh,
        tenMillion,
        JuliaPeers.withYardstick(setUp, setting));
  }

  @Override
  public void report(Measured measured, Report report) {
    Measured.Rounds million = measured.trial(MILLION);
    Measured.Rounds setUp = measured.trial(SET_UP);
    report.add(
        name(),
        table(million, MILLION)
            .row(
                "`setup`, in a heap of 1 GiB",
                each(PLACES, place -> place == ONE_THREAD ? setUp.get(SET_UP) : Series.NONE),
                peer(setUp, SET_UP)));
    Measured.Rounds gmsh = measured.trial(GMSH_MILLION);
    report.add(name(), gmshTable(gmsh));
    report.add(name(), table(measured.trial(TEN_MILLION), TEN_MILLION));
    for (String name : FUSED) {
      report.againstPeer(
          "DEC, " + name, million.get(ONE_THREAD.entry(name)), PEER, peer(million, name));
      for (Place place : PLACES) {
        Bandwidth.of(measured.trial(place.isGpu() ? TEN_MILLION : MILLION), place, name)
            .report("DEC, " + name, place, report);
      }
    }
    report.headline(
        "Advection-diffusion on a million triangles takes %s ms on one thread, against %s with sparse matrices.",
        each(List.of(ADVECTION, CSR), name -> million.get(ONE_THREAD.entry(name)).median()));
    report.againstPeer("DEC, set-up", setUp.get(SET_UP), PEER, peer(setUp, SET_UP));

    report.atLeast(
        "DEC set-up in a heap of 1 GiB: times as fast as CombinatorialSpaces (estimate)",
        15,
        List.of(peer(setUp, SET_UP).over(setUp.get(SET_UP))));
    report.atLeast(
        "The wedge of a 0-form and a 1-form, one thread: the same",
        1.5,
        List.of(overPeer(million, "wedge01")));
    report.atLeast(
        "The wedge of two 1-forms and the Laplacian, one thread: the same",
        1,
        each(List.of("wedge11", "laplacian"), name -> overPeer(million, name)));
    report.atMost(
        "Advection-diffusion: launches",
        2,
        List.of(million.get(ONE_THREAD.entry(ADVECTION)).fact(Workload.LAUNCHES)));
    report.atLeast(
        "Advection-diffusion, one thread: times as fast as with CSR matrices, on a grid and on a shuffled Gmsh mesh",
        2,
        List.of(overCsr(million, ""), overCsr(gmsh, SHUFFLED + " ")));
    report.atLeast(
        "DEC on CUDA, ten million triangles: share of a copy's bandwidth",
        0.6,
        each(
            FUSED, name -> Bandwidth.of(measured.trial(TEN_MILLION), CUDA, name).fractionOfCopy()));
  }

  private static Table table(Measured.Rounds rounds, String size) {
    Table table = new Table("On " + size + ", in ms, best / median:", "Case", PLACE_LABELS, PEER);
    DecWorkloads.NAMES.forEach(
        name -> table.row("`" + name + "`", everywhere(rounds, name), peer(rounds, name)));
    return table;
  }

  private static Table gmshTable(Measured.Rounds rounds) {
    Function<String, List<Series>> times =
        order -> each(ON_GMSH, name -> rounds.get(ONE_THREAD.entry(order + " " + name)));
    return new Table(
            "On "
                + GMSH_MILLION
                + " and one thread, in ms, best / median. Both sides get the same mesh, and take and leave fields in its numbering:",
            "Numbered",
            each(ON_GMSH, name -> "`" + name + "`"))
        .row("By Gmsh", times.apply(AS_WRITTEN))
        .row("At random", times.apply(SHUFFLED));
  }

  private static double overCsr(Measured.Rounds rounds, String mesh) {
    return rounds.ratio(ONE_THREAD.entry(mesh + CSR), ONE_THREAD.entry(mesh + ADVECTION));
  }

  private static double overPeer(Measured.Rounds rounds, String name) {
    return peer(rounds, name).over(rounds.get(ONE_THREAD.entry(name)));
  }

  private static Series peer(Measured.Rounds rounds, String name) {
    return JuliaPeers.estimate(rounds, "CombinatorialSpaces", name);
  }
}
