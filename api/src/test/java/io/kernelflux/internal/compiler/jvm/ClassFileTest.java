package io.kernelflux.internal.compiler.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import io.kernelflux.ElementType;
import io.kernelflux.Kernel;
import io.kernelflux.internal.kernel.Definitions;
import org.junit.jupiter.api.Test;

class ClassFileTest {
  private static final int STEPS = 6000;

  /** Its loop takes over 64 KiB, and lanes leave it one by one, from its middle. */
  @Test
  void aLoopInWhichLanesDifferMayOutgrowAMethod() {
    String steps = "v = 3 * v + own[turn] + x[LANE];\n".repeat(STEPS / 2);
    Kernel large =
        Kernel.of(
            """
            KERNEL void large(INOUT(int) x) {
                ARRAY(int, own, 4);
                int v = LANE;
                BARRIER;
                for (int turn = 0; LANE > 0; turn++) {
                    own[turn] = turn; %s if (turn == LANE) break; %1$s
                }
                BARRIER;
                x[LANE] = v;
            }"""
                .formatted(steps));
    int[] x = {5, 6, 7};
    int[] expected = {0, 1, 2};
    for (int lane = 1; lane < x.length; lane++) {
      for (int step = 0; step < lane * STEPS + STEPS / 2; step++) {
        expected[lane] = 3 * expected[lane] + step / STEPS + x[lane];
      }
    }
    Device device = Devices.jvm();
    DeviceBuffer<int[]> buffer = device.upload(ElementType.INT, x).block();

    device.launch(large.withLanes(x.length).groups(1).with(buffer)).block();

    assertThat(buffer.read().block()).isEqualTo(expected);
    device.close().block();
  }

  @Test
  void onlyAClassWithVectorsIsTiedToTheirWidth() {
    byte[] plain = render("x[0] = 512; // Words");
    byte[] wide = render("store512(x, 0, 1);");
    assertThat(plain[1]).isZero();
    assertThat(new ClassFile("k", wide, null).suitsThisJvm()).isTrue();

    wide[1] *= 2;

    assertThat(new ClassFile("k", wide, null).suitsThisJvm()).isFalse();
  }

  private static byte[] render(String body) {
    Kernel kernel = Kernel.of("KERNEL void k(OUT(long) x) { " + body + "\n}");
    return ClassFile.render("k", Definitions.of(kernel).parse(1), null);
  }
}
