package io.kernelflux.qec.internal.frames;

import io.kernelflux.Device;
import io.kernelflux.Kernel;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.qec.internal.Draws;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The sampler's kernels, in the shape that suits a device.
 *
 * @param parts how many lanes share a row
 */
record Kernels(int parts, Kernel carry, Kernel pack) {
  private static final Kernels SERIAL = of(1, 1, 1);
  private static final Kernels WIDE = of(FrameProgram.ROW_WORDS, 512, 128);

  static Kernels on(Device device) {
    return Shape.of(device) == Shape.WIDE ? WIDE : SERIAL;
  }

  private static Kernels of(int parts, int carryingLanes, int packingLanes) {
    UnaryOperator<Kernel> shaped =
        kernel -> kernel.withConstants(Map.of("PARTS", parts)).withoutChecks();
    Kernel carry =
        Kernel.resource(
                Kernels.class, "rows.kernel", Draws.FILE, "draws.kernel", "carry-frames.kernel")
            .withConstants(Channel.CONSTANTS)
            .withLanes(carryingLanes)
            .withFewestLanes(parts);
    Kernel pack =
        Kernel.resource(Kernels.class, "rows.kernel", "pack-shots.kernel").withLanes(packingLanes);
    return new Kernels(parts, shaped.apply(carry), shaped.apply(pack));
  }
}
