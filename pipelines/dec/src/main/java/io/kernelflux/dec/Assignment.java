package io.kernelflux.dec;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.run.Evaluation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    bind(evaluation().compileHere()).accept(job);
  }

  /** Makes its steps a job of their own. */
  Mono<Void> submitTo(Device device) {
    return Mono.defer(
        () -> {
          Consumer<Job> known = steps;
          return known != null ? device.execute(known) : compileAndSubmit(device);
        });
  }

  private Mono<Void> compileAndSubmit(Device device) {
    Plans.Entry<Evaluation> evaluation = evaluation();
    Mono<Void> job = evaluation.compile().map(this::bind).flatMap(device::execute);
    if (evaluation.isCompiled()) {
      return job;
    }
    // The section keeps this operation's turn while it compiles on another thread.
    Stream<DeviceField> read =
        expression.fields().stream().map(fields::get).filter(Objects::nonNull);
    return device.exclusively(Stream.concat(Stream.of(result), read).toList(), job);
  }

  private Plans.Entry<Evaluation> evaluation() {
    fields.forEach(this::requireUsable);
    requireUsable("result", result);
    Map<String, FieldType> types = Fields.mapValues(fields, DeviceField::type);
    return Plans.of(result.mesh()).evaluation(expression, types, options, target);
  }

  private Consumer<Job> bind(Evaluation compiled) {
    if (compiled.type() != result.type()) {
      throw new IllegalArgumentException(
          "The expression is %s, but the result is %s.".formatted(compiled.type(), result.type()));
    }
    List<DeviceBuffer<?>> inputs = Fields.buffers(compiled.inputs(), fields, DeviceField::buffer);
    Consumer<Job> bound = job -> compiled.addTo(job, inputs, result.buffer(), options);
    steps = bound;
    return bound;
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
