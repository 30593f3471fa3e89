package io.kernelflux.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StagingPoolTest {
  @Test
  void liveStagingNeverOverlapsInsideOrBeyondThePinnedBlock() {
    StagingPool pool = new StagingPool(ByteBuffer.allocateDirect(8192));
    Random random = new Random(1);
    StagingPool.Staging[] live = new StagingPool.Staging[16];
    byte[][] contents = new byte[live.length][];

    for (int step = 0; step < 2000; step++) {
      int slot = random.nextInt(live.length);
      if (live[slot] != null) {
        assertThat(live[slot].bytes()).isEqualTo(ByteBuffer.wrap(contents[slot]));
        live[slot].release().run();
      }
      contents[slot] = new byte[1 + random.nextInt(1200)];
      random.nextBytes(contents[slot]);
      live[slot] = pool.take(contents[slot].length);
      live[slot].bytes().put(0, contents[slot]);
    }
  }
}
