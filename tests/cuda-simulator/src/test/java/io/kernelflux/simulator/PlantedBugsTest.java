package io.kernelflux.simulator;

import static io.kernelflux.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceLostException;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kernel runs correctly as written, and is caught once the bug is put in. */
@OnSimulator
class PlantedBugsTest {
  private static final int LANES = 64;

  private static final String MEETING =
      """
      extern "C" __global__ void meet(int* x) {
          int GROUP = blockIdx.x, GROUPS = gridDim.x;
          if (threadIdx.x == 0) {
              x[1 + GROUP] = GROUP + 1;
              __threadfence();
              atomicAdd(x, 1);
              while (atomicAdd(x, 0) < GROUPS) {}
              __threadfence();
              x[32 + GROUP] = x[1 + (GROUP + 1) % GROUPS];
          }
      }""";

  private final Simulator simulator = Simulator.get();
  private Device device;

  @BeforeEach
  void open() {
    device = Devices.open("cuda").block();
  }

  @AfterEach
  void close() {
    device.close().onErrorComplete(DeviceLostException.class).block();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tile[", "x[LANES + "})
  void aMissingBarrierAfterAWrite(String tile) {
    String reverse =
        """
        KERNEL void reverse(INOUT(int) x) {
            SHARED(int, tile, LANES);
            %sLANE] = LANE + 1;
            BARRIER;
            x[LANE] = %1$sLANES - 1 - LANE];
        }"""
            .formatted(tile);

    assertThat(run(reverse, 1, 2 * LANES)).startsWith(64, 63, 62);
    assertCaught(reverse.replace("BARRIER;", ""), 1, 2 * LANES, "reverse", "race", "no BARRIER");
  }

  @Test
  void aMissingBarrierBeforeAWrite() {
    String rotate =
        """
        KERNEL void rotate(INOUT(int) x) {
            SHARED(int, tile, LANES);
            tile[LANE] = LANE;
            for (int turn = 0; turn < 3; turn++) {
                BARRIER;
                int next = tile[(LANE + 1) % LANES];
                BARRIER; tile[LANE] = next;
            }
            x[LANE] = tile[LANE];
        }""";

    assertThat(run(rotate, 1, LANES)).startsWith(3, 4, 5);
    assertCaught(rotate.replace("BARRIER; tile", "tile"), 1, LANES, ":7, group 0: race");
  }

  /** Most of these writes change nothing. */
  @ParameterizedTest
  @ValueSource(strings = {"atomicMax(best, 0, LANE % 8)", "if (LANE > 7) best[0] = 7"})
  void aMissingBarrierAfterLanesHaveAgreed(String vote) {
    String elect =
        """
        KERNEL void elect(INOUT(int) x) {
            SHARED(int, best, 1);
            if (LANE == 0) best[0] = 0;
            BARRIER;
            VOTE; BARRIER;
            if (LANE == 0) x[0] = best[0];
        }"""
            .replace("VOTE", vote);

    assertThat(run(elect, 1, 1)).containsExactly(7);
    assertCaught(elect.replace("; BARRIER;", ";"), 1, 1, "race", "no BARRIER");
  }

  @Test
  void aWholeGroupThatWaitsForGroupsThatAreNotResident() {
    String wait =
        """
        KERNEL void wait(INOUT(int) x) {
            SHARED(int, arrived, 1);
            if (LANE == 0) atomicAdd(x, 0, 1);
            for (boolean more = true; more; ) {
                if (LANE == 0) arrived[0] = atomicAdd(x, 0, 0);
                BARRIER;
                more = arrived[0] < GROUPS;
                BARRIER;
            }
        }""";

    assertThat(run(wait, 6, 1)).containsExactly(6);
    assertCaught(wait, 8, 1, "deadlock");
  }

  @Test
  void lanesAtDifferentBarriers() {
    String split =
        """
        extern "C" __global__ void split(int* x) {
            int lane = threadIdx.x;
            if (blockIdx.x < 32) { x[lane] = 1; __syncthreads(); x[64 + lane] = x[0]; }
            else { atomicAdd(x + lane, 2); __syncthreads(); atomicAdd(x + 64, 3); }
        }""";

    assertThat(run(split, 1, 2 * LANES)).containsOnly(1);
    assertCaught(split.replace("blockIdx.x", "lane"), 1, 2 * LANES, "different barriers");
  }

  @ParameterizedTest
  @CsvSource({
    "x[LANE + 1] = 1,           4 bytes at offset 256 are outside a buffer of 256 bytes",
    "x[LANE - 1] = 1,           4 bytes at offset -4 are outside a buffer of 256 bytes",
    "x[LANE] = x[2 * LANE + 64], are outside a buffer of 256 bytes",
    "tile[LANE + 1] = 1,        are outside the group's SHARED memory",
    "own[x[LANE] + 9] = 1,      are outside the lane's own memory"
  })
  void anAccessPastTheEnd(String bug, String complaint) {
    String template =
        """
        KERNEL void stray(INOUT(int) x) {
            SHARED(int, tile, LANES);
            ARRAY(int, own, 8);
            own[x[LANE]] = 5;
            tile[LANE] = 2;
            BARRIER;
            %s;
            BARRIER;
            x[LANE] += own[tile[LANE] - 2];
        }""";

    assertThat(run(template.formatted("x[LANE] = 1"), 1, LANES)).containsOnly(6);
    assertCaught(template.formatted(bug), 1, LANES, ":7, group 0", complaint);
  }

  @Test
  void aBarrierThatWaitsForGroupsThatAreNotResident() {
    assertThat(Arrays.copyOfRange(run(MEETING, 6, LANES), 32, 38))
        .containsExactly(2, 3, 4, 5, 6, 1);
    assertCaught(MEETING, 7, LANES, "deadlock: 6 resident groups", "1 more cannot start");
  }

  @Test
  void aBarrierAcrossGroupsWithoutFences() {
    assertCaught(MEETING.replace("__threadfence();", ""), 6, LANES, "race", "no fence");
  }

  @Test
  void aCountThatIsNotAtomic() {
    String count = "KERNEL void count(INOUT(int) x) { if (LANE == 0) atomicAdd(x, 0, 1); }";

    assertThat(run(count, 100, 1)).containsExactly(100);
    assertCaught(count.replace("atomicAdd(x, 0, 1)", "x[0] += 1"), 100, 1, "race", "no fence");
  }

  @Test
  void memoryThatWasNeverWrittenHoldsGarbage() {
    String leak =
        """
        KERNEL void leak(INOUT(int) x) {
            SHARED(int, tile, 2 * LANES);
            tile[LANE] = 0;
            BARRIER;
            x[LANE] = tile[LANES + LANE];
        }""";

    assertThat(run(leak, 1, LANES)).doesNotContain(0).doesNotHaveDuplicates();
  }

  @Test
  void aSeedChoosesTheOrderOfGroupsAndLanes() {
    List<List<Integer>> orders = LongStream.of(1, 2, 1).mapToObj(this::orderOfArrival).toList();

    assertThat(orders.get(0)).isEqualTo(orders.get(2)).isNotEqualTo(orders.get(1));
    assertThat(orders.get(0))
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 20 * LANES).boxed().toList());
    assertThat(orders.get(0).stream().map(index -> index / LANES).distinct().toList())
        .isNotEqualTo(IntStream.range(0, 20).boxed().toList());
    assertThat(orders.get(0).stream().filter(index -> index < LANES).toList())
        .isNotEqualTo(IntStream.range(0, LANES).boxed().toList());
  }

  private List<Integer> orderOfArrival(long seed) {
    simulator.setSeed(seed);
    String arrive =
        "KERNEL void arrive(INOUT(int) x) { x[1 + atomicAdd(x, 0, 1)] = GROUP * LANES + LANE; }";
    return IntStream.of(run(arrive, 20, 1 + 20 * LANES)).skip(1).boxed().toList();
  }

  private int[] run(String source, int groups, int length) {
    Kernel kernel = kernelOf(source).withLanes(LANES);
    return device
        .<int[]>submit(
            job -> {
              DeviceBuffer<int[]> x = job.scratch(INT, length);
              job.fill(x, 0, length, 0);
              job.launch(kernel.groups(groups).with(x));
              return job.read(x, 0, length);
            })
        .block();
  }

  private void assertCaught(String source, int groups, int length, String... phrases) {
    assertThatThrownBy(() -> run(source, groups, length)).isInstanceOf(DeviceLostException.class);
    assertThat(simulator.complaints()).contains(phrases);
    simulator.forgetComplaints();
  }

  /** The language would refuse some of these bugs, and its checks would catch others first. */
  private static Kernel kernelOf(String source) {
    String name = source.substring(source.indexOf("void ") + "void ".length(), source.indexOf('('));
    return source.startsWith("extern")
        ? Kernel.vendor(Kernel.Language.CUDA, name + "(INOUT(int) x)", source)
        : Kernel.of(source).withoutChecks();
  }
}
