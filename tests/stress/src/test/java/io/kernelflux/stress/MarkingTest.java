package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.assertFailure;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Kernels.accumulate;
import static io.kernelflux.stress.Kernels.add;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.KernelCompileException;
import io.kernelflux.Loop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MarkingTest extends OnTestDevice {
  @Test
  void aFaultMarksWhatTheJobWritesAndNotWhatItReads() {
    kit.failNextLaunch("accumulate");

    assertFailure(device.launch(accumulate(x, y))).isInstanceOf(DeviceException.class);

    assertMarkedBy(y, "accumulate");
    assertThat(result(value(x))).isEqualTo(1);
  }

  @Test
  void onlyAWholeOverwriteClearsAMark() {
    DeviceBuffer<int[]> pair = result(device.allocate(INT, 2));
    kit.failNextLaunch("add");
    assertFailure(increase(pair, 1));

    result(pair.fill(0, 1, 5));
    assertMarkedBy(pair, "add");
    result(pair.write(0, new int[] {3, 4}));
    assertThat(result(pair.read())).containsExactly(3, 4);
    result(pair.close());
  }

  @Test
  void aMarkFollowsAChain() {
    kit.failNextLaunch("add");
    CompletableFuture<Void> faulty = running(increase(x, 1));
    CompletableFuture<Void> follower = queued(x.copyTo(0, y, 0, 1));
    CompletableFuture<int[]> reader = queued(y.read());

    kit.release();

    for (CompletableFuture<?> link : List.of(faulty, follower, reader)) {
      assertFailure(link).hasMessageContaining("launch of add");
    }
    assertMarkedBy(y, "add");
  }

  @Test
  void anOverwriteInTheChainClearsTheMarkForThoseBehindIt() {
    kit.failNextLaunch("add");
    running(increase(x, 1));
    CompletableFuture<Integer> before = queued(value(x));
    queued(x.fill(7));
    CompletableFuture<Integer> after = queued(value(x));

    kit.release();

    assertFailure(before).hasMessageContaining("torn");
    assertThat(result(after)).isEqualTo(7);
  }

  @Test
  void aFaultMarksAlsoAfterItsSubscriberHasLeft() {
    kit.failNextLaunch("add");
    running(increase(x, 1)).cancel(true);

    kit.release();

    assertMarkedBy(x, "add");
  }

  @Test
  void aFaultInTheMiddleOfALoopMarks() {
    kit.failLaunch("add", 20);

    assertFailure(device.run(Loop.upTo(100, add(x, 1)))).isInstanceOf(DeviceException.class);

    assertMarkedBy(x, "add");
  }

  @Test
  void aFailureBeforeAnyStepMarksNothing() {
    kit.failNextCompile();

    assertFailure(increase(x, 1)).isInstanceOf(KernelCompileException.class);

    assertThat(result(value(x))).isEqualTo(1);
  }

  private static void assertMarkedBy(DeviceBuffer<?> buffer, String kernel) {
    assertFailure(buffer.read())
        .isInstanceOf(DeviceException.class)
        .hasMessageContaining("torn")
        .hasRootCauseMessage("Injected fault in a launch of " + kernel + ".");
  }
}
