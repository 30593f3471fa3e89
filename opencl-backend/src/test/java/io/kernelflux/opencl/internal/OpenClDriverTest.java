package io.kernelflux.opencl.internal;

import static io.kernelflux.opencl.internal.TestDevice.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenClDriverTest {
  private static final int CHUNK = BulkTransfers.CHUNK_BYTES / Long.BYTES;

  @RegisterExtension final TestDevice device = new TestDevice();

  @ParameterizedTest
  @ValueSource(ints = {1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK + 3})
  void transfersKeepTheirOffsetsAcrossChunks(int length) {
    long[] source = new Random(length).longs(length + 2).toArray();
    long[] expected = new long[length + 4];
    System.arraycopy(source, 2, expected, 2, length);
    Memory memory = device.upload(range(new long[length + 5]));
    long[] actual = new long[length + 4];

    device.driver().write(memory, 3, new HostRange(ElementType.LONG, source, 2, length));
    device.driver().read(memory, 2, new HostRange(ElementType.LONG, actual, 1, length + 2));

    assertThat(Arrays.mismatch(actual, expected)).isEqualTo(-1);
  }

  @Test
  void moreThreadsThanChunksKeepTheirDataApart() {
    List<CompletableFuture<Boolean>> trips = new ArrayList<>();
    for (int seed = 0; seed < 5; seed++) {
      long[] values = new Random(seed).longs(CHUNK + 1).toArray();
      Memory memory = device.allocate(ElementType.LONG, values.length);
      trips.add(
          CompletableFuture.supplyAsync(
              () -> {
                device.driver().write(memory, 0, range(values));
                return Arrays.equals(
                    values, device.download(ElementType.LONG, memory, values.length));
              },
              task -> new Thread(task).start()));
    }

    assertThat(trips.stream().map(CompletableFuture::join)).containsOnly(true);
  }

  @Test
  void anOversizedBufferIsAMemoryErrorThatLeavesTheDeviceUsable() {
    assertThatThrownBy(() -> device.driver().allocate(ElementType.LONG, 1L << 45))
        .isInstanceOf(DeviceMemoryException.class)
        .hasMessageContaining("bytes in one buffer");

    assertThat(device.download(ElementType.INT, device.upload(range(7)), 1)).containsExactly(7);
  }

  @Test
  void fillsUseTheWidthOfTheElement() {
    Memory ints = device.upload(range(1, 2, 3, 4));
    Memory longs = device.upload(range(new long[] {1, 2, 3, 4}));
    long bits = 0x0000_0009_0000_0007L;

    device.stream().fill(ints, 1, 2, bits);
    device.stream().fill(longs, 1, 2, bits);
    TestDevice.finish(device.stream());

    assertThat(device.download(ElementType.INT, ints, 4)).containsExactly(1, 7, 7, 4);
    assertThat(device.download(ElementType.LONG, longs, 4)).containsExactly(1, bits, bits, 4);
  }

  @Test
  void queuedTransfersAndCopiesRunInOrder() {
    Memory a = device.upload(range(1, 2, 3, 4, 5));
    Memory b = device.upload(range(0, 0, 0, 0));
    int[] seen = new int[3];

    device.stream().write(a, 1, range(20, 30));
    device.stream().copy(a, 0, a, 3, 2);
    device.stream().copy(a, 2, b, 1, 3);
    device.stream().read(b, 1, range(seen));
    device.stream().fill(b, 0, 4, -1);
    TestDevice.finish(device.stream());

    assertThat(seen).containsExactly(30, 1, 20);
  }
}
