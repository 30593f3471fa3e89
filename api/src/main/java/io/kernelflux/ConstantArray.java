package io.kernelflux;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.host.Snapshot;
import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.kernel.Defined;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table that kernels only read, given for an {@code IN} parameter in place of a buffer.
 * Immutable, tied to no device, and holds nothing to close.
 *
 * <p>A device uploads it for the first job that needs it, and keeps the copy in a {@linkplain
 * DeviceOptions#withConstantCacheLimit bounded cache}. The copy is found by this object's identity,
 * so keep the object. It goes when this object is collected, or when no running job reads it and
 * its room is needed; the next job then uploads it again.
 *
 * <p><strong>Leases:</strong> none. Any job may use it, also inside an exclusive section.
 *
 * <p><strong>Memory:</strong> while jobs read it, it counts once, as their scratch does.
 *
 * @param <A> the Java array that holds such elements on the host
 */
public final class ConstantArray<A> extends Defined<ConstantDefinition<A>> {
  private final @Nullable ConstantArray<float[]> rounded;

  private ConstantArray(ConstantDefinition<A> definition) {
    super(definition);
    rounded = type() == ElementType.DOUBLE ? new ConstantArray<>(definition.rounded()) : null;
  }

  /** A table of what {@code values} holds now. It keeps a copy. */
  public static <A> ConstantArray<A> of(ElementType<A> type, A values) {
    int unused = ConstantDefinition.lengthOf(type, requireNonNull(values, "values"));
    return withoutCopy(type, Snapshot.of(type, values, "ConstantArray.withoutCopy"));
  }

  /** Takes over {@code values}, which must never change. The JVM device reads them in place. */
  public static <A> ConstantArray<A> withoutCopy(ElementType<A> type, A values) {
    int length = ConstantDefinition.lengthOf(type, requireNonNull(values, "values"));
    return new ConstantArray<>(new ConstantDefinition<>(type, length, () -> values, true));
  }

  /**
   * A table that is computed for each upload, so that only devices keep it.
   *
   * @param values runs on a device's worker thread, must not wait for a device, and returns the
   *     same {@code length} elements each time. If it throws, the jobs that wait for it fail with
   *     that exception before any of their steps has run.
   */
  public static <A> ConstantArray<A> computed(
      ElementType<A> type, int length, Supplier<? extends A> values) {
    if (length < 0) {
      throw new IllegalArgumentException("A constant array cannot have " + length + " elements.");
    }
    return new ConstantArray<>(
        new ConstantDefinition<>(type, length, requireNonNull(values, "values"), false));
  }

  public ElementType<A> type() {
    return definition.type();
  }

  /** The number of elements. */
  public int length() {
    return definition.length();
  }

  /**
   * This table for a kernel {@linkplain Kernel#withPrecision of that precision}: itself, or its
   * doubles rounded to floats as they are uploaded. Each call gives the same object.
   *
   * @throws IllegalArgumentException for any other change of type
   */
  public ConstantArray<?> withPrecision(ElementType<?> real) {
    if (real == type()) {
      return this;
    }
    if (real == ElementType.FLOAT && rounded != null) {
      return rounded;
    }
    throw new IllegalArgumentException(
        "Only doubles can be rounded to float, so " + this + " cannot be made " + real + ".");
  }
}
