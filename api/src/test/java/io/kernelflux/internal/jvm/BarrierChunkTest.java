package io.kernelflux.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.LoopControl;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class BarrierChunkTest {
  private final int[] control = new int[LoopControl.LENGTH];

  @Test
  void aThreadThatIsCalledAwayResumesWithTheNextPart() {
    List<String> ran = new ArrayList<>();
    Split[] phases = {
      new Split(2, 2, control, (from, to, iteration) -> ran.add(iteration + "a" + from)),
      new Split(1, 1, control, (from, to, iteration) -> ran.add(iteration + "b"))
    };
    BarrierChunk chunk = new BarrierChunk(phases, control, 4, 2);

    assertThat(chunk.join(() -> true)).isFalse();
    assertThat(ran).containsExactly("4a0");
    assertThat(chunk.join(() -> false)).isTrue();
    assertThat(ran).containsExactly("4a0", "4a1", "4b", "5a0", "5a1", "5b");
  }

  @Test
  void theOnlyThreadLeavesAChunkForAnotherStreamsWork() {
    Team team = new Team(1);
    AtomicBoolean otherRan = new AtomicBoolean();
    JvmBinding other = () -> new Split(1, 1, null, (from, to, iteration) -> otherRan.set(true));
    Split.Body untilOtherRan =
        (from, to, iteration) -> {
          if (iteration == 0) {
            team.streams().get(1).launch(other, 0);
          } else if (otherRan.get()) {
            LoopControl.stop(control, iteration);
          }
        };
    JvmBinding phase = () -> new Split(1, 1, control, untilOtherRan);
    JvmStream looping = team.streams().get(0);

    looping.iterate(List.of(phase), new JvmMemory(control), 0, 100_000_000);
    Fence end = looping.fence();
    end.await();
    team.disband();

    assertThat(end.poll()).isTrue();
    assertThat(LoopControl.stoppedAfter(control)).isPositive();
  }
}
