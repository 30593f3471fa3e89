package io.kernelflux.cli.workloads;

import static io.kernelflux.cli.workloads.Workload.await;
import static java.util.Collections.nCopies;
import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.tensor.Assignment;
import io.kernelflux.tensor.DeviceTensor;
import io.kernelflux.tensor.PlanCache;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.TensorCase;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import java.util.List;
import reactor.core.publisher.Mono;

/** A tensor operation, its plan, and the copy that it is measured against. */
public final class TensorWorkloads {
  private static final String BUILT_IN = "/io/kernelflux/cli/tensor-cases.json";
  private static final long SEED = 1;
  private static final long CACHE_BYTES = 1L << 30;

  /** A chain has as many steps as move this many elements, up to a limit. */
  private static final int ELEMENTS_PER_CHAIN = 2_000_000;

  private static final int LONGEST_CHAIN = 200;

  private TensorWorkloads() {}

  /** Six small and three large permutes. */
  public static Mono<List<TensorCase>> builtInCases() {
    return Mono.using(
        () -> requireNonNull(TensorWorkloads.class.getResourceAsStream(BUILT_IN)),
        in -> TensorFiles.readCases(in, BUILT_IN));
  }

  /** One operation of a chain, into an existing tensor, with the plan cached. */
  public static Workload operation(Device device, TensorCase each) {
    Tensors tensors = withEmptyCache(device);
    DeviceTensor source =
        await(tensors.upload(SymmetricTensor.random(each.space(), each.scalarType(), SEED)));
    // Without its beta, the operation makes a destination of the right spaces and type.
    TensorOp first = each.op().withBeta(0);
    DeviceTensor target =
        await(first.operands() == 1 ? source.apply(first) : source.apply(first, source));
    Assignment step = new Assignment(target, each.op(), nCopies(first.operands(), source));
    int steps = chainLength(each);
    return Workload.of(tensors.run(nCopies(steps, step)))
        .inSteps(steps)
        .with(Workload.SIZE, each.space().size())
        .with(Workload.BYTES, bytesMoved(each))
        .releasedBy(Mono.when(source.close(), target.close()));
  }

  /** Building the plan from empty caches. */
  public static Workload plan(Device device, TensorCase each) {
    TensorSpace[] operands =
        nCopies(each.op().operands(), each.space()).toArray(TensorSpace[]::new);
    return Workload.of(
        Mono.defer(() -> withEmptyCache(device).prepare(each.op(), operands))
            .onErrorMap(
                IllegalArgumentException.class,
                e ->
                    new IllegalArgumentException(
                        "Case \"" + each.name() + "\": " + e.getMessage(), e)));
  }

  /** A copy of as many bytes as the source has, in a chain as long as the operation's. */
  public static Workload copy(Device device, TensorCase each) {
    return CopyBaseline.moving(device, bytesMoved(each), chainLength(each));
  }

  private static Tensors withEmptyCache(Device device) {
    return Tensors.on(device).withPlanCache(PlanCache.withLimit(CACHE_BYTES));
  }

  private static long bytesMoved(TensorCase each) {
    return 2L * each.space().size() * each.scalarType().bytes();
  }

  private static int chainLength(TensorCase each) {
    return Math.min(ELEMENTS_PER_CHAIN / Math.max(1, each.space().size()) + 1, LONGEST_CHAIN);
  }
}
