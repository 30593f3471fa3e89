package io.kernelflux.internal.kernel;

import java.util.List;

/** Apart from {@link Defined}, so that the public types do not inherit it. */
public final class Definitions {
  private Definitions() {}

  public static <D> D of(Defined<D> value) {
    return value.definition;
  }

  public static <D> List<D> ofAll(List<? extends Defined<D>> values) {
    return Lists.map(values, Definitions::of);
  }
}
