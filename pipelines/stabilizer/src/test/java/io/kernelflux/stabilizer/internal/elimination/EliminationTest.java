package io.kernelflux.stabilizer.internal.elimination;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Expected;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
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
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/** Gives small tableaux the geometries of large ones: any group counts, and any depth. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class EliminationTest {
  private static final int LAUNCHES_PER_PANEL = 4;

  private final TestDevice kit = TestDevice.open(DeviceOptions.defaults().withThreads(3));

  @AfterProperty
  void noMemoryIsLeft() {
    kit.close();
  }

  /** Independent rows end the loop early, with any number of panels still waiting. */
  @Property(seed = "1", tries = 120)
  void anyGeometryGivesEachForm(
      @ForAll Form form,
      @ForAll Texture texture,
      @ForAll @IntRange(min = 1, max = 500) int rows,
      @ForAll @IntRange(min = 1, max = 1700) int qubits,
      @ForAll boolean phases,
      @ForAll("geometries") Geometry geometry) {
    PauliRows input = texture.generate(rows, qubits, rows);
    DeviceRows resident = upload(input);

    CanonicalOptions options =
        CanonicalOptions.defaults()
            .withForm(form)
            .withPhases(phases)
            .withStrategy(LoopStrategy.HOST_ASYNC);

    if (form == Form.RREF && qubits % 2 == 0) {
      options = options.withQubits(new Random(rows).ints(qubits / 2, 0, qubits).toArray());
    }

    eliminate(resident, options, geometry).block();

    assertThat(takeBack(resident))
        .isEqualTo(Expected.tableau(Expected.reduction(Expected.tableau(input), options).rows()));
  }

  @Example
  void panelsThatWaitAtACancelAreApplied() {
    int panels = 2 * 11;
    PauliRows input = Texture.SPARSE.generate(1400, panels / 2 * Scratch.PANEL, 1);
    CanonicalOptions stepwise = CanonicalOptions.defaults().withStrategy(LoopStrategy.HOST_SYNC);
    CanonicalForm expected = Expected.standardForm(Expected.tableau(input), true);

    for (int run = 1; run <= panels; run++) {
      Tableau oneAtATime = cancelledAfter(run, input, stepwise, 1);

      assertThat(Expected.standardForm(oneAtATime, true)).isEqualTo(expected);
      assertThat(cancelledAfter(run, input, stepwise, 4)).as("%d run", run).isEqualTo(oneAtATime);
      assertThat(cancelledAfter(run, input, stepwise, 8)).as("%d run", run).isEqualTo(oneAtATime);
    }
  }

  @Example
  void aTableauThatOutgrowsTheCacheTakesSeveralPanelsInAPass() {
    int tiles = 100;
    Tableau wide = Expected.tableau(Texture.DENSE.generate(520, 512 * tiles, 1));
    assertThat(Geometry.of(kit.device(), wide.rows(), wide.qubits()).depth()).isEqualTo(4);

    Mono<Tableau> canonical =
        Stabilizers.on(kit.device()).using(wide, t -> t.canonicalize().then(t.download()));

    assertThat(canonical.block()).isEqualTo(Expected.standardForm(wide, true).tableau());
  }

  @Provide
  Arbitrary<Geometry> geometries() {
    return Arbitraries.randomValue(
        random -> {
          Shape shape = random.nextInt(5) == 0 ? Shape.WIDE : Shape.SERIAL;
          return new Geometry(
              new Kernels(shape, true),
              1 + random.nextInt(7),
              1 + random.nextInt(7),
              1 + random.nextInt(7),
              shape == Shape.WIDE ? 1 : 1 << random.nextInt(4));
        });
  }

  private Tableau cancelledAfter(int panels, PauliRows input, CanonicalOptions options, int depth) {
    DeviceRows resident = upload(input);
    kit.step(1 + (panels - 1) * LAUNCHES_PER_PANEL);
    Disposable loop =
        eliminate(resident, options, new Geometry(Kernels.of(kit.device()), 2, 2, 3, depth))
            .subscribe();
    kit.heldLaunch().block();
    loop.dispose();
    kit.release();
    return takeBack(resident);
  }

  private DeviceRows upload(PauliRows input) {
    PackedRows packed = new PackedRows(input.qubits(), input.words(), input.phases());
    return kit.device().create(job -> DeviceRows.upload(job, packed)).block();
  }

  private Mono<int[]> eliminate(DeviceRows rows, CanonicalOptions options, Geometry geometry) {
    return kit.device().submit(job -> new Elimination(job, rows, options, geometry).reduce(rows));
  }

  private Tableau takeBack(DeviceRows resident) {
    PackedRows rows = kit.device().<PackedRows>submit(resident::read).block();
    resident.close().block();
    return Tableau.fromPacked(rows.qubits(), rows.words(), rows.phases());
  }
}
