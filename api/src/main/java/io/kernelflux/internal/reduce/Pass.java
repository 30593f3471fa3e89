package io.kernelflux.internal.reduce;

import io.kernelflux.ElementType;
import io.kernelflux.Kernel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A kernel that reduces each share of a buffer to one partial result. */
enum Pass {
  REAL_SUM("real-sum.kernel", 1, 0),
  REAL_DOT("real-dot.kernel", 1, 0),
  INTEGER_SUM("integer-sum.kernel", 2, 32),
  INT_DOT("int-dot.kernel", 2, 32),
  LONG_DOT("long-dot.kernel", 5, 21),
  MIN("extreme.kernel", 1, 0),
  MAX("extreme.kernel", 1, 0);

  /** The most elements in a share. Short sums keep rounding small and digits from overflowing. */
  static final int SHARE = 128;

  private record Variant(Pass pass, ElementType<?> element, Layout layout) {}

  private static final Map<Variant, Kernel> KERNELS = new ConcurrentHashMap<>();

  /** How many buffers it writes. Several hold the digits of an integer, the lowest first. */
  final int outputs;

  /** Each digit weighs 2 to this power times the one before. */
  final int digitBits;

  private final String file;

  Pass(String file, int outputs, int digitBits) {
    this.file = file;
    this.outputs = outputs;
    this.digitBits = digitBits;
  }

  Kernel kernel(ElementType<?> element, Layout layout) {
    return KERNELS.computeIfAbsent(
        new Variant(this, element, layout), key -> build(element, layout));
  }

  private Kernel build(ElementType<?> element, Layout layout) {
    int strided = layout.strided() ? 1 : 0;
    return Kernel.resource(Pass.class, "shares.kernel", file)
        .withoutChecks()
        .withType("ELEMENT", element)
        .withType("POSITION", layout.position())
        .withConstants(Map.of("SHARE", SHARE, "STRIDED", strided, "GREATEST", this == MAX ? 1 : 0));
  }
}
