package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.Kernel;
import io.kernelflux.tensor.ScalarType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A kernel for each scalar type that it may write. A device compiles only those that it runs. */
final class Variants {
  private final List<Kernel> byType;

  Variants(BiFunction<Kernel, ScalarType, Kernel> finish, String... files) {
    String[] all =
        Stream.concat(Stream.of("update.kernel"), Stream.of(files)).toArray(String[]::new);
    Kernel kernel = Kernel.resource(Variants.class, all);
    byType =
        Arrays.stream(ScalarType.values()).map(t -> finish.apply(typed(kernel, t), t)).toList();
  }

  Kernel of(ScalarType type) {
    return byType.get(type.ordinal());
  }

  private static Kernel typed(Kernel kernel, ScalarType type) {
    return kernel
        .withPrecision(DeviceData.real(type))
        .withConstants(Map.of("COMPLEX", type.isComplex() ? 1 : 0));
  }
}
