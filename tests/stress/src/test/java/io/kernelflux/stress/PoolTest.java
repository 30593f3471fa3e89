package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.MemoryUsage;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PoolTest extends OnTestDevice {
  @Test
  void aThousandBuffersOfVaryingSizeLeaveABoundedPoolThatClosingEmpties() {
    Random sizes = new Random(1);
    for (int i = 0; i < 1000; i++) {
      cycle(1 + sizes.nextInt(CAPACITY / 20));
      assertThat(device.memory().pooled()).isLessThanOrEqualTo(CAPACITY / 4);
    }
    assertThat(device.memory().pooled()).isPositive();

    result(device.close());

    assertThat(device.memory().pooled()).isZero();
  }

  @Test
  void freedMemoryIsReusedAndZeroed() {
    result(device.upload(INT, new int[] {1, 2, 3}).flatMap(DeviceBuffer::close));
    kit.failNextAllocation();

    int[] reused = result(device.using(s -> s.allocate(INT, 3).flatMap(DeviceBuffer::read)));

    assertThat(reused).containsOnly(0);
  }

  @Test
  void thePoolGivesWayToAnAllocationThatNeedsItsRoom() {
    cycle(CAPACITY / 5);
    assertThat(device.memory().pooled()).isPositive();
    int allThatIsFree = (int) (CAPACITY - device.memory().used());

    MemoryUsage full =
        result(device.using(s -> allocateBytes(s, allThatIsFree).map(b -> device.memory())));

    assertThat(full).isEqualTo(new MemoryUsage(CAPACITY, CAPACITY, 0, 0));
  }

  @Test
  void thePoolIsEmptiedWhenTheDriverHasLessRoomThanItSaid() {
    CapturingDriver driver = new CapturingDriver();
    Device crowded = driver.open();
    result(crowded.allocate(INT, 100).flatMap(DeviceBuffer::close));
    assertThat(crowded.memory().pooled()).isPositive();
    driver.refuseNextAllocation();

    assertThat(result(crowded.allocate(INT, 200)).length()).isEqualTo(200);

    assertThat(crowded.memory().pooled()).isZero();
    result(crowded.close());
  }

  private void cycle(int bytes) {
    result(allocateBytes(device, bytes).flatMap(DeviceBuffer::close));
  }
}
