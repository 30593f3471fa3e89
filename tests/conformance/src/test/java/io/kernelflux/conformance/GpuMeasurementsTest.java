package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.Devices;
import io.kernelflux.reference.RandomCircuit;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A GPU measures with kernels of its own. Here any OpenCL device is told that it is one. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GpuMeasurementsTest {
  private final List<Device> opened = new ArrayList<>();
  private Stabilizers gpu;
  private Stabilizers jvm;

  @BeforeAll
  void open() {
    try {
      opened.add(OpenClAsGpu.open());
    } catch (DeviceUnavailableException absence) {
      Requirement.OPENCL.skipOrFail(absence);
    }
    opened.add(Devices.jvm());
    gpu = Stabilizers.on(opened.get(0));
    jvm = Stabilizers.on(opened.get(1));
  }

  @AfterAll
  void close() {
    opened.forEach(device -> Waits.finish(device.close()));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.5", "5, 0.3", "64, 0.1", "130, 0.6"})
  void aDenseStateGivesTheOutcomesAndRowsOfTheJvmDevice(int qubits, double measured) {
    Circuit circuit = Circuit.parse(new RandomCircuit(qubits, 100 + qubits, measured, 1).text());
    Tableau dense = Tableau.random(qubits, 2);

    assertThat(apply(gpu, circuit, dense)).isEqualTo(apply(jvm, circuit, dense));
  }

  @Test
  void aLastLayerOfMoreMeasurementsThanAnIterationTakesIsFinished() {
    String all = IntStream.range(0, 1030).mapToObj(q -> " " + q).collect(Collectors.joining());
    Circuit circuit = Circuit.parse("H 3 1023 1024 1029\nCX 3 700 1023 1025\nX 1026\nM" + all);

    assertThat(await(gpu.run(circuit, -7))).isEqualTo(await(jvm.run(circuit, -7)));
  }

  private static Object apply(Stabilizers on, Circuit circuit, Tableau state) {
    return await(on.using(state, t -> t.apply(circuit, 4).zipWhen(outcomes -> t.download())));
  }
}
