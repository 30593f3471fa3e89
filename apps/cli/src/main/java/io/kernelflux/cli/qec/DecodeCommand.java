package io.kernelflux.cli.qec;

import static java.util.stream.Collectors.joining;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.qec.Decoder;
import io.kernelflux.qec.ErrorModel;
import io.kernelflux.qec.Predictions;
import io.kernelflux.qec.ShotFiles;
import io.kernelflux.qec.ShotFormat;
import io.kernelflux.qec.Shots;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import reactor.core.publisher.Flux;

@Command(
    name = "decode",
    description = "Predicts the observables' flips from detection events, with Relay-BP.")
final class DecodeCommand extends Subcommand implements Runnable {
  private static final int SHOTS_NAMED = 10;
  private static final int SHOTS_FOR_A_PROCESSOR = 1024;
  private static final int FEWEST_SHOTS_IN_A_BATCH = 4096;
  private static final int MOST_WORDS_IN_A_BATCH = 1 << 21;

  /** What a pipe is taken to hold, and how well gzip is taken to compress sparse shots. */
  private static final long GUESSED_SHOTS = 10_000;

  private static final int GUESSED_COMPRESSION = 10;

  @Parameters(
      paramLabel = "MODEL",
      description = "A .dem or a .stim file, or - for standard input.")
  private Path modelFile = Streams.DASH;

  @Option(
      names = "--detections",
      paramLabel = "FILE",
      required = true,
      description = "The shots' detection events, plain or gzipped; - for standard input.")
  private Path detectionsFile = Streams.DASH;

  @Option(
      names = "--detections-format",
      paramLabel = "FORMAT",
      converter = ShotOutput.Format.class,
      description = "01 or b8. Default: 01.")
  private ShotFormat detectionsFormat = ShotFormat.TEXT;

  @Option(
      names = "--append-unconverged",
      description = "Ends each prediction with a bit that is 1 if the shot did not converge.")
  private boolean appendUnconverged;

  @Option(names = "--seed", paramLabel = "S", description = "For the random legs. Default: 0.")
  private long seed;

  @Mixin private final DecoderOptions options = new DecoderOptions();
  @Mixin private final DeviceOption choice = new DeviceOption();
  @Mixin private final ShotOutput output = new ShotOutput();

  private final List<Long> firstUnconverged = new ArrayList<>();
  private long unconverged;
  private long shots;

  @Override
  public void run() {
    if (modelFile.equals(Streams.DASH) && detectionsFile.equals(Streams.DASH)) {
      throw new IllegalArgumentException(
          "Only one of MODEL and --detections can be standard input.");
    }
    Consumer<Flux<Shots>> writer = output.checked(streams());
    ErrorModel model = Source.naming(modelFile, this::readModel);
    if (model.observables() == 0) {
      throw new IllegalArgumentException(
          Source.nameOf(modelFile) + " has no observable, so there is nothing to predict.");
    }
    Decoder decoder = Blocking.awaitCall(() -> options.of(model)).withSeed(seed);
    long expected = expectedShots(model.detectors());
    try (OpenDevices devices = new OpenDevices();
        Bar bar = new Bar("Decoding", streams())) {
      Demand demand = decoder.demand(expected);
      Device device = devices.open(choice.openFor(demand));
      DecoderOptions.loadVectorsIfTheyPay(demand);
      writer.accept(
          decoder
              .decode(device, detections(model, device.info()))
              .doOnNext(this::count)
              .doOnNext(batch -> bar.update(shots, expected))
              .map(appendUnconverged ? Predictions::joined : Predictions::observables));
    }
    if (unconverged > 0) {
      streams()
          .note(
              "%s of %s shots did not converge. Their predictions are 0, and count as failures. Shots, from 0: %s%s."
                  .formatted(
                      unconverged,
                      shots,
                      firstUnconverged.stream().map(String::valueOf).collect(joining(", ")),
                      unconverged > SHOTS_NAMED ? ", and more; see --append-unconverged" : ""));
    }
  }

  private ErrorModel readModel() {
    Consumer<String> notice =
        reason -> streams().note(reason + " The decoder takes them as independent.");
    return Source.read(
        modelFile,
        streams(),
        (in, name) -> ErrorModel.readOrDerive(in, name, notice),
        (file, progress) -> ErrorModel.readOrDerive(file, notice));
  }

  private Flux<Shots> detections(ErrorModel model, DeviceInfo device) {
    int width = model.detectors();
    int busy = Math.max(FEWEST_SHOTS_IN_A_BATCH, SHOTS_FOR_A_PROCESSOR * device.processors());
    int words = Shots.wordsPerShot(width) + Shots.wordsPerShot(model.observables());
    int batch = Math.min(busy, MOST_WORDS_IN_A_BATCH / words);
    Flux<Shots> batches =
        detectionsFile.equals(Streams.DASH)
            ? ShotFiles.read(streams().in(), Source.STANDARD_INPUT, detectionsFormat, width, batch)
            : ShotFiles.read(detectionsFile, detectionsFormat, width, batch);
    return batches.onErrorMap(UncheckedIOException.class, Source::badInput);
  }

  /** An estimate from the file's size, for the choice of a device and for the bar. */
  private long expectedShots(int width) {
    long bytes = detectionsFile.toFile().length();
    long inflated = bytes * (detectionsFile.toString().endsWith(".gz") ? GUESSED_COMPRESSION : 1);
    int bytesOfAShot = detectionsFormat == ShotFormat.TEXT ? width + 1 : width / Byte.SIZE + 1;
    return bytes == 0 ? GUESSED_SHOTS : inflated / bytesOfAShot;
  }

  private void count(Predictions batch) {
    Shots flags = batch.unconverged();
    for (int shot = 0; shot < flags.count(); shot++) {
      if (flags.get(shot, 0) && unconverged++ < SHOTS_NAMED) {
        firstUnconverged.add(shots + shot);
      }
    }
    shots += flags.count();
  }
}
