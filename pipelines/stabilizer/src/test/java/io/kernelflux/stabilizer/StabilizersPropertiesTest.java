package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.reference.Texture;
import io.kernelflux.testkit.TestDevice;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;

/** Holds the blocked method to the column-by-column definition. */
@Tag("tile-math")
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class StabilizersPropertiesTest {
  /** All that a case needs besides its shape. */
  record Setting(Form form, Texture texture, boolean phases, int threads, long seed) {}

  @Property(seed = "1", tries = 200)
  void aroundOneAndTwoWords(
      @ForAll @IntRange(min = 1, max = 280) int rows,
      @ForAll("narrow") int qubits,
      @ForAll("settings") Setting setting) {
    check(rows, qubits, setting);
  }

  @Property(seed = "2", tries = 50)
  void aroundOneAndTwoTiles(
      @ForAll @IntRange(min = 1, max = 200) int rows,
      @ForAll("wide") int qubits,
      @ForAll("settings") Setting setting) {
    check(rows, qubits, setting);
  }

  /** So many rows are shared among up to five threads. */
  @Property(seed = "3", tries = 20)
  void manyRows(
      @ForAll @IntRange(min = 400, max = 1300) int rows,
      @ForAll @IntRange(min = 65, max = 1100) int qubits,
      @ForAll("settings") Setting setting) {
    check(rows, qubits, setting);
  }

  @Example
  void eachThreadHasRowsEnoughForTables() {
    check(2400, 600, new Setting(Form.STANDARD, Texture.DENSE, true, 5, 1));
    check(1100, 1100, new Setting(Form.STANDARD, Texture.DENSE, true, 2, 2));
  }

  @Example
  void moreRowsThanOneBlockOfAThread() {
    check(16_385, 70, new Setting(Form.STANDARD, Texture.DENSE, true, 1, 1));
    check(40_001, 66, new Setting(Form.STANDARD, Texture.LATE_PIVOTS, true, 2, 2));
  }

  @Provide
  Arbitrary<Integer> narrow() {
    return Arbitraries.of(1, 2, 7, 63, 64, 65, 127, 128, 129, 192, 193);
  }

  @Provide
  Arbitrary<Integer> wide() {
    return Arbitraries.of(500, 511, 512, 513, 1023, 1024, 1025, 1600);
  }

  @Provide
  Arbitrary<Setting> settings() {
    return Arbitraries.randomValue(
        random ->
            new Setting(
                Form.values()[random.nextInt(Form.values().length)],
                Texture.values()[random.nextInt(Texture.values().length)],
                random.nextInt(4) > 0,
                1 + random.nextInt(5),
                random.nextLong()));
  }

  private static void check(int rows, int qubits, Setting setting) {
    Tableau input = Expected.tableau(setting.texture().generate(rows, qubits, setting.seed()));
    CanonicalOptions options =
        CanonicalOptions.defaults().withForm(setting.form()).withPhases(setting.phases());
    Random random = new Random(setting.seed());
    if (setting.form() == Form.RREF && random.nextBoolean()) {
      options = options.withQubits(random.ints(random.nextInt(qubits + 1), 0, qubits).toArray());
    }

    try (TestDevice kit =
        TestDevice.open(DeviceOptions.defaults().withThreads(setting.threads()))) {
      Stabilizers stabilizers = Stabilizers.on(kit.device());
      if (setting.form() == Form.STIM) {
        // Only on the device does this form take rows that contradict each other.
        CanonicalOptions stim = options;
        assertThat(stabilizers.using(input, t -> t.canonicalize(stim).then(t.download())).block())
            .isEqualTo(Expected.tableau(Expected.reduction(input, options).rows()));
      } else {
        assertThat(stabilizers.canonicalize(input, options).block())
            .isEqualTo(Expected.form(input, options));
      }
    }
  }
}
