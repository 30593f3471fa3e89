package io.kernelflux.internal.compiler.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.ElementType;
import io.kernelflux.Kernel;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.kernel.Definitions;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A serial kernel's table gives the same results in the slab as in an array of its own. */
class SlabTest {
  private static final int GROUPS = 64;
  private static final String HELPERS =
      """
      FUNCTION void fill(OUT(long) table, long first) {
          for (int i = 0; i < 4096; i++) table[i] = first + i;
      }
      FUNCTION long last(IN(long) table) { return table[4095]; }
      """;

  @Test
  void groupsOnMoreThreadsThanSlotsKeepTheirTablesApart() {
    assertSums(
        true,
        "fill(a, GROUP); sums[GROUP] = last(a) + orWords(load512(a, 8L)) - orWords(load512(a, 8));",
        4095);
  }

  @Test
  void aHelperThatIsGivenTwoTablesKeepsBothOutOfTheSlab() {
    assertSums(false, "fill(a, GROUP); fill(b, 1); sums[GROUP] = last(a) + last(b);", 8191);
  }

  @Test
  void aKernelWithChecksKeepsItsOwnArray() {
    assertThat(usesSlab(kernel("fill(a, GROUP);"))).isFalse();
  }

  private static void assertSums(boolean inSlab, String body, long first) {
    Kernel kernel = kernel(body).withoutChecks();
    Device device = Devices.open("jvm", DeviceOptions.defaults().withThreads(16)).block();
    long[] sums =
        device
            .<long[]>submit(
                job -> {
                  DeviceBuffer<long[]> buffer = job.scratch(ElementType.LONG, GROUPS);
                  job.launch(kernel.groups(GROUPS).with(buffer));
                  return job.read(buffer, 0, GROUPS);
                })
            .block();
    device.close().block();

    assertThat(usesSlab(kernel)).isEqualTo(inSlab);
    assertThat(sums).isEqualTo(LongStream.range(first, first + GROUPS).toArray());
  }

  private static Kernel kernel(String body) {
    String arrays = "ARRAY(long, a, 4096); ARRAY(long, b, 4096); ";
    return Kernel.of(HELPERS + "KERNEL void k(OUT(long) sums) { " + arrays + body + " }")
        .withLanes(1);
  }

  private static boolean usesSlab(Kernel kernel) {
    Unit unit = Definitions.of(kernel).parse(1);
    return new SlabArray(unit, new JavaFunctions(null, unit)).exists();
  }
}
