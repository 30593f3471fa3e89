package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.finish;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.jvm.JvmDriver;
import io.kernelflux.internal.runtime.ManagedDevice;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/** Learns the product's kernels from the product itself, so that none can be forgotten. */
final class ProductKernels {
  private static final List<LoopStrategy> EVERY_STRATEGY =
      Stream.of(LoopStrategy.values()).filter(strategy -> strategy != LoopStrategy.AUTO).toList();

  private static final Set<String> TENSOR_TRANSFORMS =
      Set.of("transform_abelian", "transform_generic");

  private ProductKernels() {}

  /** What a GPU with every loop strategy is asked to compile while each pipeline runs. */
  static Set<KernelCode> collect() {
    Set<KernelCode> codes = ConcurrentHashMap.newKeySet();
    Driver jvm = new JvmDriver(DeviceOptions.defaults());
    Device device =
        new ManagedDevice(
            PosingAsGpu.of(jvm, EVERY_STRATEGY, TENSOR_TRANSFORMS, codes::add),
            DeviceOptions.defaults());
    for (LoopStrategy strategy : EVERY_STRATEGY) {
      finish(runPipelines(device, strategy));
    }
    // A GPU's reductions have long subscripts, which the JVM is shown but cannot compile.
    finish(IndexWorkloads.reductions(device).onErrorComplete());
    finish(PipelineWorkloads.all(device));
    finish(device.close());
    return codes;
  }

  private static Mono<Void> runPipelines(Device device, LoopStrategy strategy) {
    Stabilizers stabilizers = Stabilizers.on(device);
    Tableau state = Tableau.random(70, 1);
    CanonicalOptions options = CanonicalOptions.defaults().withStrategy(strategy);
    return Mono.whenDelayError(
        IndexWorkloads.exampleLoops(device, strategy),
        stabilizers.canonicalize(state, options),
        stabilizers.canonicalize(state, options.withForm(Form.GOTTESMAN)),
        stabilizers.canonicalize(state, options.withForm(Form.CLIPPED)),
        stabilizers.usingMany(state, tableau -> tableau.canonicalizeWithProgress(options)));
  }
}
