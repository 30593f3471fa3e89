package io.kernelflux.cli.qec;

import io.kernelflux.Device;
import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.cli.common.Subcommand;
import io.kernelflux.qec.Sampler;
import io.kernelflux.stabilizer.Circuit;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import reactor.core.publisher.Flux;

/** What {@code qec sample} and {@code qec detect} share. */
abstract class SamplingCommand extends Subcommand implements Runnable {
  @Parameters(paramLabel = "CIRCUIT", description = "A .stim file, or - for standard input.")
  private Path file = Streams.DASH;

  @Option(names = "--shots", paramLabel = "N", description = "How many. Default: 1.")
  private long shots = 1;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Gives the same shots on every device. Default: new ones each time.")
  private long seed = ThreadLocalRandom.current().nextLong();

  @Mixin private final DeviceOption choice = new DeviceOption();
  @Mixin final ShotOutput output = new ShotOutput();

  /** Gives {@code writer} the batches, while the device is open and a bar follows them. */
  final <T> void sample(
      Function<Circuit, Sampler<T>> compiler, ToIntFunction<T> count, Consumer<Flux<T>> writer) {
    if (shots < 0) {
      throw new IllegalArgumentException("--shots must be 0 or more, not " + shots + ".");
    }
    Circuit circuit = Source.read(file, streams(), Circuit::read, Circuit::read);
    Sampler<T> sampler =
        Source.naming(file, () -> Blocking.awaitCall(() -> compiler.apply(circuit))).withSeed(seed);
    AtomicLong done = new AtomicLong();
    try (OpenDevices devices = new OpenDevices();
        Bar bar = new Bar("Sampling", streams())) {
      Device device = devices.open(choice.openFor(sampler.demandOf(shots)));
      writer.accept(
          sampler
              .sample(device, shots)
              .doOnNext(batch -> bar.update(done.addAndGet(count.applyAsInt(batch)), shots)));
    }
  }
}
