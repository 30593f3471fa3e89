package io.kernelflux.qec.internal.collect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.Kernel;
import io.kernelflux.qec.Decoder;
import io.kernelflux.qec.ErrorModel;
import io.kernelflux.qec.Experiment;
import io.kernelflux.qec.Shots;
import io.kernelflux.qec.Tally;
import io.kernelflux.qec.internal.frames.FrameProgram;
import io.kernelflux.stabilizer.Circuit;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** An experiment that is ready to run: its shots are sampled, decoded and judged on the device. */
public final class Trial {
  static final byte RIGHT = 0;
  static final byte WRONG = 1;
  static final byte UNCONVERGED = 2;

  private static final Kernel JUDGE =
      Kernel.resource(Trial.class, "judge-shots.kernel")
          .withConstants(
              Map.of("RIGHT", (int) RIGHT, "WRONG", (int) WRONG, "UNCONVERGED", (int) UNCONVERGED))
          .withoutChecks();

  private final FrameProgram program;
  private final Decoder decoder;
  private final Tally nothing;
  private final long seed;

  /**
   * Compiles the circuit and makes its decoder, on the calling thread.
   *
   * @throws IllegalArgumentException if either refuses it, or it could never reach the limits
   */
  public Trial(
      Experiment experiment, Function<ErrorModel, Decoder> decoders, Limits limits, long seed) {
    Circuit circuit = experiment.circuit();
    if (circuit.observables() == 0) {
      throw new IllegalArgumentException(
          "The circuit has no observable, so no shot can fail. Add one with OBSERVABLE_INCLUDE.");
    }
    program = new FrameProgram(circuit, true);
    // The shots are exact whatever the model is. It gives the decoder only its priors.
    ErrorModel model = ErrorModel.approximating(circuit, notice -> {});
    if (model.errors() == 0 && limits.shots() == Long.MAX_VALUE) {
      throw new IllegalArgumentException("The circuit has no errors, so limit its shots.");
    }
    Decoder unseeded = decoders.apply(model);
    String metadata = FlatJson.write(experiment.metadata());
    byte[] hash = sha256(String.join("\n", unseeded.name(), metadata, circuit.toString()));
    // Experiments must not share their noise, or the points of a plot would err together.
    this.seed = seed ^ ByteBuffer.wrap(hash).getLong();
    decoder = unseeded.withSeed(~this.seed);
    nothing =
        new Tally(0, 0, 0, 0, decoder.name(), HexFormat.of().formatHex(hash), metadata, Map.of());
  }

  public Tally tallyOf(long shots, long errors, long unconverged, double seconds) {
    return new Tally(
        shots,
        errors,
        0,
        seconds,
        nothing.decoder(),
        nothing.strongId(),
        nothing.metadata(),
        Map.of(Tally.UNCONVERGED, unconverged));
  }

  /** The most shots that one job should take. */
  int mostShotsOn(DeviceInfo device) {
    int shots = Math.min(program.mostShotsOn(device), 1 << 22);
    while (shots > 1 && decoder.peakBytes(device, shots) > device.memoryBytes() / 4) {
      shots /= 2;
    }
    return shots;
  }

  /** Emits a verdict for each shot. Nothing else comes to the host. */
  Mono<byte[]> judge(Device device, long first, int count) {
    return device.submit(
        job -> {
          FrameProgram.Frames frames = program.carry(job, seed, first, count);
          DeviceBuffer<long[]> flips = frames.observables();
          Decoder.Step decoded = decoder.decode(job, frames.detectors(), count, first);
          DeviceBuffer<byte[]> verdicts = job.scratchUninitialized(ElementType.BYTE, count);
          int words = Shots.wordsPerShot(program.observables());
          job.launch(
              JUDGE
                  .over(count)
                  .with(words, flips, decoded.predictions(), decoded.unconverged(), verdicts));
          return job.read(verdicts, 0, count);
        });
  }

  private static byte[] sha256(String text) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError("Every JVM has SHA-256.", impossible);
    }
  }
}
