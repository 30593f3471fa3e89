package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.finish;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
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
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/** Learns the product's kernels from the product itself, so that none can be forgotten. */
final class ProductKernels {
  private static final List<LoopStrategy> EVERY_STRATEGY =
      Stream.of(LoopStrategy.values()).filter(strategy -> strategy != LoopStrategy.AUTO).toList();

  private ProductKernels() {}

  /** What a GPU with every loop strategy is asked to compile while each pipeline runs. */
  static Set<KernelCode> collect() {
    Set<KernelCode> codes = ConcurrentHashMap.newKeySet();
    Driver jvm = new JvmDriver(DeviceOptions.defaults());
    Device device = new ManagedDevice(posingAsGpu(jvm, codes::add), DeviceOptions.defaults());
    for (LoopStrategy strategy : EVERY_STRATEGY) {
      // The JVM cannot run a strategy that it lacks, but by then it has been shown the code.
      boolean runnable = jvm.info().strategies().contains(strategy);
      finish(runPipelines(device, strategy).onErrorComplete(failure -> !runnable));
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

  private static Driver posingAsGpu(Driver jvm, Consumer<KernelCode> onCompile) {
    DeviceInfo gpu =
        new DeviceInfo("gpu", "GPU", DeviceInfo.Type.GPU, 2, 1 << 26, 1 << 26, EVERY_STRATEGY);
    return (Driver)
        Proxy.newProxyInstance(
            Driver.class.getClassLoader(),
            new Class<?>[] {Driver.class},
            (proxy, method, arguments) -> {
              if (arguments != null && arguments[0] instanceof KernelCode code) {
                onCompile.accept(code);
              }
              return method.getName().equals("info") ? gpu : method.invoke(jvm, arguments);
            });
  }
}
