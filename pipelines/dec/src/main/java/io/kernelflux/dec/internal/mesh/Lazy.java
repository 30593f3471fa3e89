package io.kernelflux.dec.internal.mesh;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table that is built once, by the first thread that needs it. */
public final class Lazy<T> {
  private final Supplier<T> builder;
  private volatile @Nullable T table;

  public Lazy(Supplier<T> builder) {
    this.builder = builder;
  }

  /** Returns a table for each dimension of simplex. */
  static <T> List<Lazy<T>> byDimension(IntFunction<T> builder) {
    return IntStream.rangeClosed(0, 3).mapToObj(k -> new Lazy<>(() -> builder.apply(k))).toList();
  }

  public T get() {
    T built = table;
    return built != null ? built : build();
  }

  private synchronized T build() {
    T built = table;
    if (built == null) {
      built = builder.get();
      table = built;
    }
    return built;
  }
}
