package io.kernelflux.dec;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.run.Evaluation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Sets a field on a device. It is checked and compiled once, however often it is subscribed. */
final class Assignment {
  private final Device device;
  private final DecOptions options;
  private final DeviceField result;
  private final Expression expression;
  private final Map<String, DeviceField> fields;
  private volatile @Nullable Mono<Void> prepared;

  Assignment(
      Device device,
      DecOptions options,
      DeviceField result,
      Expression expression,
      Map<String, DeviceField> fields) {
    this.device = device;
    this.options = options;
    this.result = result;
    this.expression = expression;
    this.fields = fields;
  }

  Mono<Void> run() {
    return Mono.defer(
        () -> {
          Mono<Void> ready = prepared;
          return ready != null ? ready : compileAndRun();
        });
  }

  private Mono<Void> compileAndRun() {
    fields.forEach(this::requireUsable);
    requireUsable("result", result);
    Target target = Target.of(device.info(), options.precision());
    Plans plans = Plans.of(result.mesh());
    Map<String, FieldType> types = Fields.mapValues(fields, DeviceField::type);
    Optional<Evaluation> known = plans.compiledEvaluation(expression, types, options, target);
    if (known.isPresent()) {
      return prepare(known.get());
    }
    // The section keeps this operation's turn while it compiles on another thread.
    Stream<DeviceField> read =
        expression.fields().stream().map(fields::get).filter(Objects::nonNull);
    return device.exclusively(
        Stream.concat(Stream.of(result), read).map(DeviceField::buffer).distinct().toList(),
        Mono.defer(() -> plans.evaluation(expression, types, options, target))
            .flatMap(this::prepare));
  }

  private Mono<Void> prepare(Evaluation compiled) {
    if (compiled.type() != result.type()) {
      throw new IllegalArgumentException(
          "The expression is %s, but the result is %s.".formatted(compiled.type(), result.type()));
    }
    List<DeviceBuffer<?>> inputs = Fields.buffers(compiled.inputs(), fields, DeviceField::buffer);
    Mono<Void> job =
        device
            .<Runnable>submit(steps -> record(steps, compiled, inputs))
            .doOnNext(Runnable::run)
            .then();
    prepared = job;
    return job;
  }

  private Supplier<Runnable> record(Job job, Evaluation compiled, List<DeviceBuffer<?>> inputs) {
    Runnable check = compiled.addTo(job, inputs, result.buffer(), options);
    return () -> check;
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
