package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.Job;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.internal.compile.Plan;
import io.kernelflux.dec.internal.compile.Planner;
import io.kernelflux.dec.internal.compile.Result;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Inputs;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.linear.Block;
import io.kernelflux.dec.internal.linear.Discretization;
import io.kernelflux.dec.internal.linear.Matrices;
import io.kernelflux.dec.internal.linear.WeakForm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Evaluates the coefficients of linear nodes on a device, and makes their matrices on the host. */
public record Assembler(Device device, Tables tables, Target target, DecOptions options) {
  /** The fields are the values of those that the coefficients read, by name. */
  public Mono<Discretization> discretize(
      Lowering lowering, List<Block> blocks, Map<String, double[]> fields) {
    return discretize(lowering, blocks, slot -> fields.get(slot.field()));
  }

  /** The same, where coefficients may also read a simulation's masks. */
  Mono<Discretization> discretize(
      Lowering lowering, List<Block> blocks, Function<Inputs.Slot, double @Nullable []> given) {
    return Mono.defer(
        () -> {
          WeakForm form = new WeakForm(lowering, tables.domain().complex().dimension(), blocks);
          return valuesOf(lowering, form.coefficients(), given)
              .flatMap(values -> onWorker(() -> new Discretization(form, values)));
        });
  }

  /** Emits the values of some nodes. Those that are only a field or a number need no kernel. */
  public Mono<Matrices> evaluate(
      Lowering lowering, List<Node> nodes, Function<String, double @Nullable []> fields) {
    return valuesOf(lowering, nodes, slot -> fields.apply(slot.field()));
  }

  private Mono<Matrices> valuesOf(
      Lowering lowering, List<Node> nodes, Function<Inputs.Slot, double @Nullable []> given) {
    List<Inputs.Slot> slots = lowering.inputs().slots();
    IntFunction<double[]> inputs = slot -> requireNonNull(given.apply(slots.get(slot)));
    Map<Node, double[]> values = new HashMap<>();
    Map<Node, Plan> plans = new LinkedHashMap<>();
    Matrices matrices = new Matrices(tables.domain(), values);
    return onWorker(
            () -> {
              for (Node node : nodes) {
                if (node.op() instanceof Op.Input input) {
                  values.put(node, inputs.apply(input.slot()));
                } else if (node.op() instanceof Op.Constant constant) {
                  double[] filled = new double[length(node)];
                  Arrays.fill(filled, constant.value());
                  values.put(node, filled);
                } else {
                  List<Result> result = List.of(Result.of(node, "result"));
                  plans.put(
                      node,
                      Planner.plan(lowering.graph(), result, tables, target, options.fusion()));
                }
              }
              return plans;
            })
        .flatMap(
            all ->
                all.isEmpty()
                    ? Mono.empty()
                    : device.submit(job -> run(job, all, slots.size(), inputs)))
        .doOnNext(values::putAll)
        .thenReturn(matrices);
  }

  /** Runs work that walks a mesh off the subscriber's thread. */
  public static <T> Mono<T> onWorker(Supplier<T> work) {
    return Mono.fromSupplier(
            () -> {
              try {
                return work.get();
              } catch (OutOfMemoryError e) {
                // Reactor would treat the error as fatal, and leave the subscriber waiting.
                throw new DeviceMemoryException(
                    "The Java heap has no room for this equation's matrices. Give Java more with -Xmx.",
                    e);
              }
            })
        .subscribeOn(Schedulers.boundedElastic());
  }

  private Supplier<Map<Node, double[]>> run(
      Job job, Map<Node, Plan> plans, int slots, IntFunction<double[]> inputs) {
    Memory scratch = new Memory(job, target.real(), false);
    List<DeviceBuffer<?>> buffers = new ArrayList<>(Collections.nCopies(slots, scratch.reals(1)));
    for (Node node : Graph.inOrder(List.copyOf(plans.keySet()))) {
      if (node.op() instanceof Op.Input input) {
        buffers.set(input.slot(), scratch.upload(inputs.apply(input.slot())));
      }
    }
    Map<Node, Supplier<double[]>> reads = new HashMap<>();
    plans.forEach(
        (node, plan) -> {
          DeviceBuffer<?> result = scratch.reals(length(node));
          Evaluation.addTo(job, plan, buffers, result, options);
          reads.put(node, Memory.read(job, result));
        });
    return () ->
        reads.keySet().stream()
            .collect(toMap(node -> node, node -> requireNonNull(reads.get(node)).get()));
  }

  private int length(Node node) {
    return tables.domain().length(node.space());
  }
}
