package io.kernelflux.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.GroupFunction;
import io.kernelflux.Kernel;
import io.kernelflux.internal.kernel.Definitions;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.KernelCode;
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
    JvmBinding[] phases = {
      phase(2, group -> ran.add(group.iteration() + "a" + group.index())),
      phase(1, group -> ran.add(group.iteration() + "b"))
    };
    BarrierChunk chunk = new BarrierChunk(phases, 2, control, 4, 2);

    assertThat(chunk.join(() -> true)).isFalse();
    assertThat(ran).containsExactly("4a0");
    assertThat(chunk.join(() -> false)).isTrue();
    assertThat(ran).containsExactly("4a0", "4a1", "4b", "5a0", "5a1", "5b");
  }

  @Test
  void theOnlyThreadLeavesAChunkForAnotherStreamsWork() {
    Team team = new Team(1);
    AtomicBoolean otherRan = new AtomicBoolean();
    JvmBinding other = phase(1, group -> otherRan.set(true));
    JvmBinding phase =
        phase(
            1,
            group -> {
              if (group.iteration() == 0) {
                team.streams().get(1).launch(other, 0);
              } else if (otherRan.get()) {
                group.stop();
              }
            });
    JvmStream looping = team.streams().get(0);

    looping.iterate(List.of(phase), new JvmMemory(control), 0, 100_000_000);
    Fence end = looping.fence();
    end.await();
    team.disband();

    assertThat(end.poll()).isTrue();
    assertThat(LoopControl.stoppedAfter(control)).isPositive();
  }

  private JvmBinding phase(int groups, GroupFunction twin) {
    KernelCode code = Definitions.of(Kernel.of("KERNEL void k() {}")).phaseCode();
    return new TwinProgram(code, twin).bind(groups, List.of(new JvmMemory(control)));
  }
}
