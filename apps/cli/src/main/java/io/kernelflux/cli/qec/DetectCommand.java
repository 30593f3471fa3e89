package io.kernelflux.cli.qec;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.qec.Detections;
import io.kernelflux.qec.Sampler;
import io.kernelflux.qec.Shots;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@Command(name = "detect", description = "Samples the detection events of a noisy circuit.")
final class DetectCommand extends SamplingCommand {
  @Option(
      names = "--observables",
      paramLabel = "FILE",
      description = "Also writes the observables' flips, in the same format.")
  private @Nullable Path observablesFile;

  @Option(
      names = "--append-observables",
      description = "Puts the observables' flips after each shot's detectors.")
  private boolean append;

  @Override
  public void run() {
    Consumer<Flux<Shots>> toOutput = output.checked(streams());
    Consumer<Flux<Detections>> events =
        batches ->
            toOutput.accept(batches.map(append ? Detections::joined : Detections::detectors));
    sample(
        Sampler::ofDetections,
        batch -> batch.detectors().count(),
        observablesFile == null ? events : withObservables(events, observablesFile));
  }

  /** Writes both files side by side, as the shots are drawn only once. */
  private Consumer<Flux<Detections>> withObservables(Consumer<Flux<Detections>> events, Path file) {
    if (file.equals(Streams.DASH) && output.path().equals(Streams.DASH)) {
      throw new IllegalArgumentException(
          "Detectors and observables would both go to standard output. Use --append-observables.");
    }
    Consumer<Flux<Shots>> flips = output.writerTo(Destination.checked(file, streams()));
    return batches -> {
      Flux<Detections> shared = batches.publish(1).refCount(2);
      Mono.when(
              inBackground(() -> events.accept(shared)),
              inBackground(() -> flips.accept(shared.map(Detections::observables))))
          .block();
    };
  }

  private static Mono<?> inBackground(Runnable writing) {
    return Mono.fromRunnable(writing).subscribeOn(Schedulers.boundedElastic());
  }
}
