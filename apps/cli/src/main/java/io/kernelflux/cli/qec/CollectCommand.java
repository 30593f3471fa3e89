package io.kernelflux.cli.qec;

import static java.util.Objects.requireNonNullElse;

import io.kernelflux.Demand;
import io.kernelflux.DevicePool;
import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.Fields;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.cli.common.Table;
import io.kernelflux.qec.Experiment;
import io.kernelflux.qec.Tally;
import io.kernelflux.qec.TallyCollector;
import io.kernelflux.qec.TallyFiles;
import io.kernelflux.qec.ThresholdPlot;
import io.kernelflux.stabilizer.Circuit;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "collect",
    description = {
      "Samples and decodes circuits, and prints their logical errors as sinter's CSV.",
      "Without a limit, each takes 100 errors or 1,000,000 shots."
    })
final class CollectCommand extends Subcommand implements Runnable {
  @Parameters(
      paramLabel = "CIRCUIT",
      arity = "1..*",
      description = ".stim files. A name such as d=5,p=0.001.stim gives the metadata.")
  private List<Path> files = List.of();

  @Option(names = "--max-shots", paramLabel = "N", description = "Ends a circuit at N shots.")
  private @Nullable Long maxShots;

  @Option(names = "--max-errors", paramLabel = "N", description = "Ends a circuit at N errors.")
  private @Nullable Long maxErrors;

  @Option(
      names = "--resume",
      paramLabel = "FILE.csv",
      description = "Counts the rows in this file, and adds one for each batch.")
  private @Nullable Path journal;

  @Option(names = "--picture", paramLabel = "FILE", description = "Draws a threshold plot, as PNG.")
  private @Nullable Path picture;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Gives the same counts on any devices. Default: new shots each time.")
  private long seed = ThreadLocalRandom.current().nextLong();

  @Mixin private final DecoderOptions decoder = new DecoderOptions();
  @Mixin private final DeviceOption choice = new DeviceOption();
  @Mixin private final OutputOption output = new OutputOption();

  @Override
  public void run() {
    SeparateOutputs.keep(command, files);
    Destination csv = output.destination(streams());
    Optional<Destination> plot =
        Optional.ofNullable(picture).map(path -> Destination.checked(path, streams()));
    TallyCollector collector = collector();
    List<Experiment> experiments = files.stream().map(this::read).toList();
    if (plot.isPresent()) {
      experiments.forEach(CollectCommand::requireNoise);
    }

    List<Tally> tallies = collect(collector, experiments);

    csv.write(TallyFiles.toCsv(tallies));
    streams().err().print(Table.of(tallies.stream().map(CollectCommand::summary).toList()));
    plot.ifPresent(
        file -> file.write(ThresholdPlot.of(tallies)::write, ThresholdPlot.of(tallies)::write));
  }

  private TallyCollector collector() {
    boolean isUnlimited = maxShots == null && maxErrors == null;
    TallyCollector collector =
        TallyCollector.untilShots(
                requireNonNullElse(maxShots, isUnlimited ? 1_000_000 : Long.MAX_VALUE))
            .withMaxErrors(requireNonNullElse(maxErrors, isUnlimited ? 100 : Long.MAX_VALUE))
            .withSeed(seed)
            .withDecoder(decoder::of);
    if (journal == null) {
      return collector;
    }
    if (Destination.checked(journal, streams()).isStandardOutput()) {
      throw new IllegalArgumentException("--resume needs a file, which it reads and adds to.");
    }
    return collector.resumingFrom(journal);
  }

  private Experiment read(Path file) {
    return Experiment.named(
        Source.nameOf(file), Source.read(file, streams(), Circuit::read, Circuit::read));
  }

  private List<Tally> collect(TallyCollector collector, List<Experiment> experiments) {
    try (OpenDevices devices = new OpenDevices();
        Bar bar = new Bar("Collecting", streams())) {
      Demand demand = collector.demandOf(experiments);
      DecoderOptions.loadVectorsIfTheyPay(demand);
      DevicePool pool = DevicePool.of(choice.openEach(devices, demand));
      return Blocking.await(
              collector
                  .collect(pool, experiments)
                  .doOnNext(progress -> bar.update(progress.fraction(), totalsOf(progress)))
                  .last())
          .tallies();
    }
  }

  private static String totalsOf(TallyCollector.Progress progress) {
    return String.format(
        Locale.ROOT,
        "%,d errors in %,d shots",
        progress.tallies().stream().mapToLong(Tally::errors).sum(),
        progress.tallies().stream().mapToLong(Tally::shots).sum());
  }

  private static void requireNoise(Experiment experiment) {
    if (!(experiment.metadata().get("p") instanceof Number)) {
      throw new IllegalArgumentException(
          experiment.name() + ": a threshold plot needs the p in this name to be a number.");
    }
  }

  private static Fields summary(Tally tally) {
    Tally.Interval interval = tally.interval();
    return new Fields()
        .add("circuit", tally.metadata())
        .add("shots", tally.shots())
        .add("errors", tally.errors())
        .add("unconverged", tally.unconverged())
        .add("rate", String.format(Locale.ROOT, "%.2e", tally.rate()))
        .add(
            "95% interval",
            String.format(Locale.ROOT, "%.2e to %.2e", interval.low(), interval.high()));
  }
}
