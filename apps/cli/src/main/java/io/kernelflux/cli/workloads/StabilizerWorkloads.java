package io.kernelflux.cli.workloads;

import static io.kernelflux.cli.workloads.Workload.await;

import io.kernelflux.Device;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Operations on a tableau that is already on the device. */
public final class StabilizerWorkloads {
  private StabilizerWorkloads() {}

  public static Tableau denseState(int qubits) {
    return Tableau.random(qubits, 1);
  }

  /** The standard form, with phases. */
  public static Workload canonicalize(Device device, Tableau state, LoopStrategy strategy) {
    CanonicalOptions options = CanonicalOptions.defaults().withStrategy(strategy);
    return operation(device, state, tableau -> tableau.canonicalize(options));
  }

  /** Each call starts from the same state. */
  public static Workload operation(
      Device device, Tableau state, Function<DeviceTableau, Mono<?>> operation) {
    DeviceTableau tableau = await(Stabilizers.on(device).upload(state));
    return Workload.of(operation.apply(tableau))
        .between(tableau.overwrite(state), Mono.empty())
        .with(Workload.SIZE, state.qubits())
        .releasedBy(tableau.close());
  }
}
