package io.kernelflux.qec.internal;

import static io.kernelflux.internal.check.KnownAnswers.requireEqual;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.check.KnownAnswers;
import io.kernelflux.qec.Decoder;
import io.kernelflux.qec.ErrorModel;
import io.kernelflux.qec.Sampler;
import io.kernelflux.qec.Shots;
import io.kernelflux.stabilizer.Circuit;
import java.util.Arrays;
import java.util.List;
import reactor.core.publisher.Mono;

/** Error correction's part of a device's check. */
public final class QecAnswers implements KnownAnswers {
  /** Of the shots that the JVM device draws, whose statistics the tests compare with Stim's. */
  private static final long SHOTS_CHECKSUM = 4224715273787036416L;

  @Override
  public String part() {
    return "qec";
  }

  @Override
  public List<Test> testsFor(DeviceInfo device) {
    return List.of(
        new Test("seeded shots of a noisy circuit", false, QecAnswers::sample),
        new Test("decoding a repetition code", false, QecAnswers::decode));
  }

  private static Mono<?> sample(Device device) {
    return Sampler.ofDetections(repetitionCode())
        .withSeed(1)
        .sample(device, 1500)
        .flatMapIterable(batch -> Arrays.stream(batch.joined().toLongArray()).boxed().toList())
        .reduce(0L, (checksum, word) -> Long.rotateLeft(checksum, 7) * 31 + word)
        .doOnNext(checksum -> requireEqual("The checksum", checksum, SHOTS_CHECKSUM));
  }

  /** Of five bits, at most two have flipped. The observable is the first. */
  private static Mono<?> decode(Device device) {
    int[][] checks = {{0, 1}, {1, 2}, {2, 3}, {3, 4}};
    double[] priors = {0.1, 0.1, 0.1, 0.1, 0.1};
    return Decoder.relay(ErrorModel.ofChecks(checks, new int[][] {{0}}, priors))
        .decode(device, Shots.parse("0000", "1000", "0100", "0010", "1011", "1111"))
        .map(found -> found.failures(Shots.parse("0", "1", "1", "0", "1", "0")))
        .doOnNext(failures -> requireEqual("The count of failures", failures, 0));
  }

  /** Three qubits, whose two parities are measured 40 times. */
  private static Circuit repetitionCode() {
    return Circuit.parse(
        """
        M 3 4
        REPEAT 40 {
          CX 0 3 1 4 1 3 2 4
          DEPOLARIZE2(0.01) 0 3 1 4
          MR(0.01) 3 4
          DETECTOR rec[-2] rec[-4]
          DETECTOR rec[-1] rec[-3]
        }
        M 0 1 2
        DETECTOR rec[-3] rec[-2] rec[-5]
        DETECTOR rec[-2] rec[-1] rec[-4]
        OBSERVABLE_INCLUDE(0) rec[-1]
        """);
  }
}
