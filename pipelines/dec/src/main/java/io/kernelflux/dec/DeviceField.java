package io.kernelflux.dec;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceValue;
import io.kernelflux.ElementType;
import io.kernelflux.dec.internal.run.Memory;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * A mutable field in a device's memory, from {@link Dec#using}.
 *
 * <p><strong>Errors</strong> are signalled, not thrown: {@link IllegalStateException} once it is
 * closed; {@link DeviceException} on a fault, after which reads fail too until it is overwritten.
 */
public final class DeviceField implements DeviceValue {
  private final Mesh mesh;
  private final FieldType type;
  private final DeviceBuffer<?> buffer;

  /** Only a field of a mesh that is renumbered inside has one. */
  private final @Nullable Mirror mirror;

  /** Uploads a field in a job. */
  DeviceField(Memory memory, Field field) {
    mesh = field.mesh();
    type = field.type();
    buffer = memory.upload(field.array());
    mirror = copies(field) == 1 ? null : new Mirror(type, buffer, memory.reals(field.length()));
  }

  /** How many times a device holds each of a field's values. */
  static int copies(Field field) {
    return field.mesh().complex().isWellOrdered() ? 1 : 2;
  }

  public Mesh mesh() {
    return mesh;
  }

  public FieldType type() {
    return type;
  }

  public Precision precision() {
    return buffer.type() == ElementType.DOUBLE ? Precision.DOUBLE : Precision.SINGLE;
  }

  /** Its values, in the order of a {@link Field}, for reductions and kernels of your own. */
  public DeviceBuffer<?> buffer() {
    return buffer;
  }

  @Override
  public List<DeviceBuffer<?>> buffers() {
    return mirror == null ? List.of(buffer) : List.of(buffer, mirror.buffer());
  }

  Mirror mirror() {
    return requireNonNull(mirror);
  }

  /**
   * Emits a copy on the host.
   *
   * <p><strong>Leases:</strong> shared. <strong>Cancellation:</strong> changes nothing.
   */
  public Mono<Field> download() {
    return device()
        .submit(
            job -> {
              Supplier<double[]> values = Memory.read(job, buffer);
              return () -> new Field(mesh, type, values.get());
            });
  }

  /**
   * Replaces the values with those of a field of the same mesh and type.
   *
   * <p><strong>Leases:</strong> exclusive. <strong>Cancellation:</strong> all values are replaced,
   * or none.
   */
  public Mono<Void> overwrite(Field field) {
    return device()
        .execute(
            job -> {
              if (!field.mesh().equals(mesh) || field.type() != type) {
                String other = field.type() == type ? "one of another mesh" : "a " + field;
                throw new IllegalArgumentException("A " + this + " cannot take " + other + ".");
              }
              Memory.write(job, buffer, field.array());
            });
  }

  @Override
  public String toString() {
    return type + " field of " + buffer.length() + " values on " + device();
  }
}
