package io.kernelflux.stabilizer.internal;

import static io.kernelflux.internal.check.KnownAnswers.requireEqual;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.check.KnownAnswers;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The stabilizer pipeline's part of a device's check. */
public final class StabilizerAnswers implements KnownAnswers {
  /** Two tiles wide. */
  static final int QUBITS = 520;

  static final int BATCH_QUBITS = 70;

  // Checksums of the forms of random states. A test derives them from the plain definitions.
  static final long STANDARD_FORM = 2989019823L;
  static final long CLIPPED_FORM = 791052781L;
  static final long BATCH_FORM = 3441683209L;

  private static final int MEASURED = 100;

  @Override
  public String part() {
    return "stabilizer";
  }

  @Override
  public List<Test> testsFor(DeviceInfo device) {
    List<Test> tests = new ArrayList<>();
    for (LoopStrategy strategy : device.strategies()) {
      String name = "the standard form under " + strategy;
      tests.add(
          new Test(name, false, on -> canonicalize(on, Form.STANDARD, strategy, STANDARD_FORM)));
    }
    tests.add(
        new Test(
            "the clipped form",
            false,
            on -> canonicalize(on, Form.CLIPPED, LoopStrategy.HOST_ASYNC, CLIPPED_FORM)));
    tests.add(new Test("a batch", false, StabilizerAnswers::canonicalizeBatch));
    tests.add(new Test("a circuit with measurements", false, StabilizerAnswers::measure));
    return tests;
  }

  static Tableau state(int qubits) {
    return Tableau.random(qubits, 1);
  }

  static long checksum(Tableau tableau) {
    CRC32 checksum = new CRC32();
    for (int row = 0; row < tableau.rows(); row++) {
      checksum.update(tableau.row(row).getBytes(US_ASCII));
    }
    return checksum.getValue();
  }

  private static Mono<?> canonicalize(
      Device device, Form form, LoopStrategy strategy, long expected) {
    CanonicalOptions options = CanonicalOptions.defaults().withForm(form).withStrategy(strategy);
    return Stabilizers.on(device)
        .canonicalize(state(QUBITS), options)
        .doOnNext(result -> requireEqual("The checksum", checksum(result.tableau()), expected));
  }

  private static Mono<?> canonicalizeBatch(Device device) {
    return Stabilizers.on(device)
        .canonicalizeAll(Flux.just(state(BATCH_QUBITS)).repeat(9))
        .doOnNext(
            result ->
                requireEqual("The checksum", checksum(result.orElseThrow().tableau()), BATCH_FORM))
        .then();
  }

  /** In a GHZ state with every third qubit flipped, the first outcome decides all the others. */
  private static Mono<?> measure(Device device) {
    String circuit =
        "H 0\nCX%s\nX%s\nM%s"
            .formatted(targets(1, 1, " 0 "), targets(0, 3, " "), targets(0, 1, " "));
    String flipped = "100".repeat(MEASURED).substring(0, MEASURED);
    String opposite = "011".repeat(MEASURED).substring(0, MEASURED);
    return Stabilizers.on(device)
        .run(Circuit.parse(circuit), 1)
        .map(result -> result.measurements().toString())
        .doOnNext(
            seen -> requireEqual("The record", seen, seen.startsWith("1") ? flipped : opposite));
  }

  private static String targets(int first, int step, String before) {
    return IntStream.iterate(first, qubit -> qubit < MEASURED, qubit -> qubit + step)
        .mapToObj(qubit -> before + qubit)
        .collect(Collectors.joining());
  }
}
