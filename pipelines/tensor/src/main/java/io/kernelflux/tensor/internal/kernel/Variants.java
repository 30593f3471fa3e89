package io.kernelflux.tensor.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Kernel;
import io.kernelflux.tensor.ScalarType;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A kernel for each scalar type that it may write. A device compiles only those that it runs. */
final class Variants {
  private final Map<ScalarType, Kernel> byType = new EnumMap<>(ScalarType.class);

  Variants(UnaryOperator<Kernel> finish, String... files) {
    String[] all =
        Stream.concat(Stream.of("update.kernel"), Stream.of(files)).toArray(String[]::new);
    Kernel kernel = Kernel.resource(Variants.class, all).withoutChecks();
    for (ScalarType type : ScalarType.values()) {
      byType.put(type, finish.apply(typed(kernel, type)));
    }
  }

  private Variants(Map<ScalarType, Kernel> kernels) {
    byType.putAll(kernels);
  }

  Kernel of(ScalarType type) {
    return requireNonNull(byType.get(type));
  }

  /** The same, but for Java functions in the kernels of double precision. */
  Variants withDoubleFunctions(Class<?> owner) {
    return withFunctions(false, owner);
  }

  Variants withFloatFunctions(Class<?> owner) {
    return withFunctions(true, owner);
  }

  private Variants withFunctions(boolean single, Class<?> owner) {
    Variants changed = new Variants(byType);
    changed.byType.replaceAll(
        (type, kernel) ->
            type.isSinglePrecision() == single ? kernel.withJavaFunctions(owner) : kernel);
    return changed;
  }

  private static Kernel typed(Kernel kernel, ScalarType type) {
    return kernel
        .withPrecision(DeviceData.real(type))
        .withConstants(Map.of("COMPLEX", type.isComplex() ? 1 : 0));
  }
}
