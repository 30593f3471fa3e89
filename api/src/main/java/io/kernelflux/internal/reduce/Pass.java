package io.kernelflux.internal.reduce;

import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.Kernel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A kernel that reduces each share of a buffer to one partial result. */
enum Pass {
  REAL_SUM("real-sum.kernel", 1, 0),
  REAL_DOT("real-sum.kernel", 1, 0),
  INTEGER_SUM("integer-sum.kernel", 2, 32),
  INT_DOT("integer-sum.kernel", 2, 32),
  LONG_DOT("long-dot.kernel", 5, 21),
  MIN("extreme.kernel", 1, 0),
  MAX("extreme.kernel", 1, 0);

  /** The most elements in a share. Short sums keep rounding small and digits from overflowing. */
  static final int SHARE = 128;

  private record Variant(Pass pass, ElementType<?> element, DeviceInfo.Type device) {}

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

  Kernel kernel(ElementType<?> element, DeviceInfo.Type device) {
    return KERNELS.computeIfAbsent(
        new Variant(this, element, device), key -> build(element, device));
  }

  private Kernel build(ElementType<?> element, DeviceInfo.Type device) {
    return Kernel.resource(Pass.class, "shares.kernel", file)
        .withoutChecks()
        .withType("ELEMENT", element)
        // Only a native buffer can be too long for an int.
        .withType("POSITION", device == DeviceInfo.Type.JVM ? ElementType.INT : ElementType.LONG)
        .withConstants(
            Map.of(
                "SHARE", SHARE,
                // A GPU joins neighbours' reads into one. A processor's cache prefers ranges.
                "STRIDED", device == DeviceInfo.Type.GPU ? 1 : 0,
                "PRODUCTS", this == REAL_DOT || this == INT_DOT ? 1 : 0,
                "GREATEST", this == MAX ? 1 : 0));
  }
}
