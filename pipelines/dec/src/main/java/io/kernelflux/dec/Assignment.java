package io.kernelflux.dec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.run.Evaluation;
import io.kernelflux.dec.internal.run.Reordering;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Sets a field on a device. It is checked and compiled once, however often it is subscribed. */
final class Assignment {
  private final DecOptions options;
  private final Target target;
  private final DeviceField result;
  private final Expression expression;
  private final Map<String, DeviceField> fields;
  private volatile @Nullable Consumer<Job> steps;

  Assignment(
      DecOptions options,
      Target target,
      DeviceField result,
      Expression expression,
      Map<String, DeviceField> fields) {
    this.options = options;
    this.target = target;
    this.result = result;
    this.expression = expression;
    this.fields = fields;
  }

  /** Adds its steps to a job. A new expression is compiled on this thread. */
  void addTo(Job job) {
    Evaluation compiled = fitting(evaluation().compileHere());
    if (compiled.renumbered()) {
      addThroughScratch(job, compiled);
    } else {
      bind(compiled).accept(job);
    }
  }

  /** Makes its steps a job of their own. */
  Mono<Void> submitTo(Device device) {
    // With no operator around the job, a caller that blocks on it need not be woken.
    Optional<Evaluation> ready = asOneJob(lookUp());
    if (ready.isPresent()) {
      return device.execute(
          job -> requireNonNullElseGet(steps, () -> bindChecked(ready.get())).accept(job));
    }
    return Mono.defer(
        () -> {
          Consumer<Job> known = steps;
          return known != null ? device.execute(known) : compileAndSubmit(device);
        });
  }

  private Mono<Void> compileAndSubmit(Device device) {
    Plans.Entry<Evaluation> evaluation = evaluation();
    Mono<Void> job =
        evaluation
            .compile()
            .map(this::fitting)
            .map(compiled -> compiled.renumbered() ? bindToMirrors(compiled) : bind(compiled))
            .flatMap(device::execute);
    // The section keeps this operation's turn while it compiles on another thread, or while it
    // finds out which mirrors are stale.
    return asOneJob(evaluation).isPresent() ? job : device.exclusively(used(), job);
  }

  /** The plan, if it is compiled and needs no mirrors. */
  private static Optional<Evaluation> asOneJob(Plans.Entry<Evaluation> evaluation) {
    return evaluation.found().filter(compiled -> !compiled.renumbered());
  }

  private List<DeviceField> used() {
    Stream<DeviceField> read =
        expression.fields().stream().map(fields::get).filter(Objects::nonNull);
    return Stream.concat(Stream.of(result), read).distinct().toList();
  }

  private Plans.Entry<Evaluation> evaluation() {
    requireUsable();
    return lookUp();
  }

  private Plans.Entry<Evaluation> lookUp() {
    Map<String, FieldType> types = Fields.mapValues(fields, DeviceField::type);
    return Plans.of(result.mesh()).evaluation(expression, types, options, target);
  }

  private Evaluation fitting(Evaluation compiled) {
    if (compiled.type() != result.type()) {
      throw new IllegalArgumentException(
          "The expression is %s, but the result is %s.".formatted(compiled.type(), result.type()));
    }
    return compiled;
  }

  private Consumer<Job> bindChecked(Evaluation compiled) {
    requireUsable();
    return bind(fitting(compiled));
  }

  private Consumer<Job> bind(Evaluation compiled) {
    List<DeviceBuffer<?>> inputs = Fields.buffers(compiled.inputs(), fields, DeviceField::buffer);
    Consumer<Job> bound = job -> compiled.addTo(job, inputs, result.buffer(), options);
    steps = bound;
    return bound;
  }

  private Consumer<Job> bindToMirrors(Evaluation compiled) {
    Reordering reordering = Plans.of(result.mesh()).reordering(target);
    List<DeviceBuffer<?>> inputs =
        Fields.buffers(compiled.inputs(), fields, field -> field.mirror().buffer());
    return job -> {
      used().forEach(field -> field.mirror().refresh(job, reordering));
      compiled.addTo(job, inputs, result.mirror().buffer(), options);
      result.mirror().publish(job, reordering);
    };
  }

  /** Earlier steps of a user's job may write to any field, so no mirror can be trusted in it. */
  private void addThroughScratch(Job job, Evaluation compiled) {
    Reordering reordering = Plans.of(result.mesh()).reordering(target);
    List<DeviceField> read = compiled.inputs().stream().map(fields::get).toList();
    Map<DeviceField, DeviceBuffer<?>> copies = new HashMap<>();
    for (DeviceField field : used()) {
      DeviceBuffer<?> copy = job.scratchUninitialized(target.real(), field.buffer().length());
      // A solve that fails leaves the result as it was.
      if (read.contains(field) || compiled.plan().solves() > 0) {
        job.launch(reordering.inward(field.type(), field.buffer(), copy));
      }
      copies.put(field, copy);
    }
    DeviceBuffer<?> output = requireNonNull(copies.get(result));
    compiled.addTo(
        job,
        Fields.buffers(compiled.inputs(), fields, field -> requireNonNull(copies.get(field))),
        output,
        options);
    job.launch(reordering.outward(result.type(), output, result.buffer()));
  }

  private void requireUsable() {
    fields.forEach(this::requireUsable);
    requireUsable("result", result);
  }

  private void requireUsable(String name, DeviceField field) {
    if (!field.mesh().equals(result.mesh())) {
      throw new IllegalArgumentException(
          "The field \"" + name + "\" and the result must share one Mesh object.");
    }
    if (field.precision() != options.precision()) {
      throw new IllegalArgumentException(
          "The field \"%s\" has precision %s, but the options say %s. Upload it with the same options."
              .formatted(name, field.precision(), options.precision()));
    }
  }
}
