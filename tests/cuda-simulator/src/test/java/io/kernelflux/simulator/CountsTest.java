package io.kernelflux.simulator;

import static io.kernelflux.ElementType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Counts of accesses whose sectors and wavefronts are known. */
@OnSimulator
class CountsTest {
  // Columns of the table.
  private static final int LAUNCHES = 1;
  private static final int INSTRUCTIONS = 4;
  private static final int SECTORS = 5;
  private static final int WAVEFRONTS = 7;
  private static final int WORST_LINES = 9;

  /** Each of the first lanes copies one element of so many bytes, from a buffer to a tile. */
  private static final Kernel COPY =
      Kernel.vendor(
              Kernel.Language.CUDA,
              "copy(int bytes, int lanes, int stride, int offset, INOUT(long) x)",
              """
              #line 1 "copy.cu"
              #define COPY(T) if (bytes == sizeof(T)) ((T*) tile)[at] = ((T*) x)[at]
              extern "C" __global__ void copy(int bytes, int lanes, int stride, int offset, int* x) {
                  __shared__ int4 tile[512];
                  int at = threadIdx.x * stride + offset;
                  if (threadIdx.x < lanes) { COPY(char); COPY(int); COPY(double); COPY(int4); }
                  __syncthreads();
                  if (bytes == 0) x[0] = tile[offset].x; // Or the compiler would drop the tile.
              }""")
          .withLanes(64);

  private final Simulator simulator = Simulator.get();
  private final Device device = Devices.open("cuda").block();

  @AfterEach
  void close() {
    device.close().block();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    // Bytes, lanes, stride and offset; sectors and the fewest; wavefronts and the fewest.
    "neighbours,        4, 32,  1, 0,   4 4,   1 1",
    "two warps,         4, 64,  1, 0,   8 8,   2 2",
    "part of a warp,    4,  9,  1, 0,   2 2,   1 1",
    "off a sector,      4, 32,  1, 1,   5 4,   1 1",
    "one word for all,  4, 32,  0, 0,   1 1,   1 1",
    "every other word,  4, 32,  2, 0,   8 4,   2 1",
    "a column,          4, 32, 32, 0,  32 4,  32 1",
    "a padded column,   4, 32, 33, 0,  32 4,   1 1",
    "bytes,             1, 32,  1, 0,   1 1,   1 1",
    "doubles,           8, 32,  1, 0,   8 8,   2 2",
    "a double a line,   8, 32,  8, 0,  32 8,  16 2",
    "vectors,          16, 32,  1, 0, 16 16,   4 4",
    "every other one,  16, 32,  2, 0, 32 16,   8 4"
  })
  void anAccessTakesItsSectorsAndWavefronts(
      String name,
      int bytes,
      int lanes,
      int stride,
      int offset,
      String sectors,
      String wavefronts) {
    simulator.startCounting();

    copy(1, bytes, lanes, stride, offset);

    assertThat(columns(SECTORS, 2)).isEqualTo(sectors);
    assertThat(columns(WAVEFRONTS, 2)).isEqualTo(wavefronts);
  }

  @Test
  void launchesAddUpAndTheWorstLinesAreNamed() {
    simulator.startCounting();

    copy(3, 4, 32, 33, 0);
    long instructions = Long.parseLong(columns(INSTRUCTIONS, 1));
    copy(3, 4, 32, 33, 0);

    assertThat(columns(LAUNCHES, 3)).as("launches, groups and barriers").isEqualTo("2 6 6");
    assertThat(Long.parseLong(columns(INSTRUCTIONS, 1))).isPositive().isEqualTo(2 * instructions);
    assertThat(columns(WORST_LINES, 2)).endsWith("copy.cu:5 -");
  }

  @Test
  void nothingIsCountedUnasked() {
    copy(1, 4, 32, 1, 0);

    assertThat(simulator.counts()).hasLineCount(1);
  }

  private void copy(int groups, int bytes, int lanes, int stride, int offset) {
    device
        .submit(
            job -> {
              job.launch(
                  COPY.groups(groups).with(bytes, lanes, stride, offset, job.scratch(LONG, 1024)));
              return () -> true;
            })
        .block();
  }

  private String columns(int first, int count) {
    String row =
        simulator.counts().lines().filter(line -> line.startsWith("copy ")).findAny().orElseThrow();
    return String.join(" ", List.of(row.split(" +")).subList(first, first + count));
  }
}
