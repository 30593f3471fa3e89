package io.kernelflux.stabilizer;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.reference.GateByGate;
import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.RandomCircuit;
import io.kernelflux.reference.Texture;
import io.kernelflux.testkit.TestDevice;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import reactor.core.publisher.Mono;

/** Holds fused, layered and transposed circuits to the gate-by-gate definition. */
@Tag("tile-math")
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class CircuitPropertiesTest {
  private final TestDevice kit = TestDevice.open(DeviceOptions.defaults().withThreads(3));
  private final TestDevice wideKit = TestDevice.open();
  private final Stabilizers stabilizers = Stabilizers.on(kit.device());

  @AfterProperty
  void close() {
    kit.close();
    wideKit.close();
  }

  @Property(seed = "1", tries = 60)
  void gatesActOnAnyRowsAsDefined(
      @ForAll @IntRange(min = 1, max = 1100) int rows,
      @ForAll("widths") int qubits,
      @ForAll Texture texture,
      @ForAll long seed) {
    PauliRows expected = texture.generate(rows, qubits, seed);
    RandomCircuit circuit = new RandomCircuit(qubits, 300, 0, seed);

    Tableau actual =
        on(
            Expected.tableau(expected),
            t -> t.apply(Circuit.parse(circuit.text())).then(t.download()));

    circuit.replay(expected, "");
    assertThat(actual).isEqualTo(Expected.tableau(expected));
  }

  @Property(seed = "2", tries = 80)
  void measurementsProjectAsDefined(
      @ForAll("widths") int qubits,
      @ForAll @DoubleRange(min = 0.02, max = 0.8) double measured,
      @ForAll long seed) {
    RandomCircuit circuit = new RandomCircuit(qubits, 40 + 4 * qubits, measured, seed);
    PauliRows expected = zeroState(qubits);

    CircuitResult actual = run(circuit.text(), seed);

    String outcomes = actual.measurements().toString();
    assertThat(outcomes).isEqualTo(circuit.replay(expected, outcomes));
    assertThat(actual.tableau()).isEqualTo(Expected.tableau(expected));
  }

  /**
   * Many small states side by side, each with a qubit in each band of rows. They are measured again
   * and again with no gate between, so an outcome may rest on what earlier ones have changed.
   */
  @Property(seed = "7", tries = 2)
  void outcomesHoldAsMeasurementsChangeTheRows(@ForAll long seed) {
    Random random = new Random(seed);
    int width = 5;
    int band = 512;
    StringBuilder text = new StringBuilder();
    List<PauliRows> states = new ArrayList<>();
    for (int copy = 0; copy < band; copy++) {
      states.add(zeroState(width));
      for (int gate = 0; gate < 20; gate++) {
        int a = random.nextInt(width);
        int b = (a + 1 + random.nextInt(width - 1)) % width;
        GateByGate.apply(states.get(copy), "H", a);
        GateByGate.apply(states.get(copy), "CX", a, b);
        text.append("H %d\nCX %1$d %d\n".formatted(copy + band * a, copy + band * b));
      }
    }
    int[] measured = random.ints(8 * band, 0, width).toArray();
    for (int k = 0; k < measured.length; k++) {
      text.append("M ").append(k % band + band * measured[k]).append('\n');
    }

    String outcomes = run(text.toString(), seed).measurements().toString();

    for (int k = 0; k < measured.length; k++) {
      boolean one = outcomes.charAt(k) == '1';
      assertThat(GateByGate.measure(states.get(k % band), measured[k], one)).isEqualTo(one);
    }
  }

  /** The rows are XZZ_, ZXZ_, ZZX_ and XXXZ, one in each band. Their product is -___Z. */
  @Example
  void aSignMayComeFromLettersThatMeetInNoBand() {
    String circuit =
        """
        H 0 1536
        CX 0 512 0 1024 1536 0
        H 512
        CX 512 1024 1536 512
        H 1024
        CX 1536 1024
        H 1536
        M 1536
        """;

    assertThat(run(circuit, 1).measurements()).hasToString("1");
  }

  @Property(seed = "3", tries = 15)
  void aGivenStateIsMeasuredFromItsStandardForm(@ForAll("widths") int qubits, @ForAll long seed) {
    Tableau state = Tableau.random(qubits, seed);
    RandomCircuit circuit = new RandomCircuit(qubits, 10 + 3 * qubits, 0.8, seed);

    CircuitResult actual =
        on(
            state,
            t ->
                t.apply(Circuit.parse(circuit.text()), seed)
                    .flatMap(record -> t.download().map(rows -> new CircuitResult(rows, record))));

    Tableau form = Expected.standardForm(state, true).tableau();
    PauliRows expected = new PauliRows(qubits, form.toPackedWords(), form.phases());
    String outcomes = actual.measurements().toString();
    assertThat(outcomes).isEqualTo(circuit.replay(expected, outcomes));
    assertThat(actual.tableau()).isEqualTo(Expected.tableau(expected));
  }

  @Property(seed = "4", tries = 30)
  void aResetIsAMeasureAndResetWithNoRecord(@ForAll("widths") int qubits, @ForAll long seed) {
    String recorded = new RandomCircuit(qubits, 300, 0.4, seed).text();

    CircuitResult silent = run(recorded.replace("MR", "R"), seed);

    assertThat(silent.tableau()).isEqualTo(run(recorded, seed).tableau());
  }

  @Property(seed = "5", tries = 4)
  void measuringEveryQubitTwiceGivesTheSameOutcomes(
      @ForAll @IntRange(min = 250, max = 700) int qubits, @ForAll long seed) {
    Circuit.Builder all = Circuit.builder();
    for (int qubit = 0; qubit < qubits; qubit++) {
      all.append(Gate.MY, qubit);
    }
    Circuit twice = Circuit.builder().repeat(2, all.build()).build();

    String outcomes = on(Tableau.random(qubits, seed), t -> t.apply(twice, seed)).toString();

    assertThat(outcomes.substring(qubits)).isEqualTo(outcomes.substring(0, qubits));
    assertThat(outcomes.chars().filter(bit -> bit == '1').count())
        .isBetween(3L * qubits / 4, 5L * qubits / 4);
  }

  @Property(seed = "8", tries = 12)
  void theWideShapeGivesTheSameOutcomesAndRows(@ForAll("widths") int qubits, @ForAll long seed) {
    String circuit = new RandomCircuit(qubits, 40 + 2 * qubits, 0.3, seed).text();
    Stabilizers wide = Stabilizers.on(Shape.WIDE.forceOn(wideKit.device()));

    assertThat(wide.run(Circuit.parse(circuit), seed).block()).isEqualTo(run(circuit, seed));
  }

  @Property(seed = "6", tries = 40)
  void aCircuitsTextReadsBackEqual(@ForAll("widths") int qubits, @ForAll long seed) {
    Circuit circuit = Circuit.parse(new RandomCircuit(qubits, 100, 0.2, seed).text());

    assertThat(Circuit.parse(circuit.toString())).isEqualTo(circuit).hasSameHashCodeAs(circuit);
  }

  @Provide
  Arbitrary<Integer> widths() {
    return Arbitraries.of(1, 2, 3, 7, 20, 63, 64, 65, 130);
  }

  private static PauliRows zeroState(int qubits) {
    PauliRows rows = PauliRows.identity(qubits, qubits);
    for (int qubit = 0; qubit < qubits; qubit++) {
      rows.set(qubit, rows.z(qubit), true);
    }
    return rows;
  }

  private CircuitResult run(String text, long seed) {
    return requireNonNull(stabilizers.run(Circuit.parse(text), seed).block());
  }

  private <T> T on(Tableau tableau, Function<DeviceTableau, Mono<T>> body) {
    return requireNonNull(stabilizers.using(tableau, body).block());
  }
}
