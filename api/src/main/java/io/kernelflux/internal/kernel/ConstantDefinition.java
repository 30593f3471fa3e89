package io.kernelflux.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.kernelflux.ElementType;
import java.lang.reflect.Array;
import java.util.function.Supplier;

/** A constant array, as the library sees it. */
public final class ConstantDefinition<A> {
  private final Object key = new Object();
  private final ElementType<A> type;
  private final int length;
  private final Supplier<? extends A> source;
  private final boolean stored;

  /** {@code stored} says that the source only returns an array that the host keeps. */
  public ConstantDefinition(
      ElementType<A> type, int length, Supplier<? extends A> source, boolean stored) {
    this.type = requireNonNull(type, "type");
    this.length = length;
    this.source = source;
    this.stored = stored;
  }

  public ElementType<A> type() {
    return type;
  }

  public int length() {
    return length;
  }

  /** This table of doubles, rounded as it is uploaded. */
  public ConstantDefinition<float[]> rounded() {
    return new ConstantDefinition<>(
        ElementType.FLOAT, length, () -> round((double[]) values()), false);
  }

  /** Stands for it in a cache, without keeping it from being collected. */
  public Object key() {
    return key;
  }

  public long bytes() {
    return (long) length * type.bytes();
  }

  /** Whether the host keeps its elements, so that {@link #values} costs nothing. */
  public boolean isStored() {
    return stored;
  }

  /** The elements. Unless they are stored, this runs the user's code. */
  public A values() {
    A values = requireNonNull(source.get(), "The supplier of a constant array returned null.");
    if (!stored && lengthOf(type, values) != length) {
      throw new IllegalStateException(
          "The supplier of %s returned %d elements.".formatted(this, Array.getLength(values)));
    }
    return values;
  }

  /** Code that is generic in the type may have cast, and a driver would copy the wrong bytes. */
  public static int lengthOf(ElementType<?> type, Object values) {
    if (values.getClass() != type.newArray(0).getClass()) {
      throw new IllegalArgumentException(
          "A constant array of %ss was given a %s."
              .formatted(type, values.getClass().getTypeName()));
    }
    return Array.getLength(values);
  }

  private static float[] round(double[] doubles) {
    float[] floats = new float[doubles.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) doubles[i];
    }
    return floats;
  }

  @Override
  public String toString() {
    return "a constant array of " + length + " " + type + (length == 1 ? "" : "s");
  }
}
