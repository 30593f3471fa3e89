package io.kernelflux;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class DeviceValueTest {
  private static final Kernel MOVE =
      Kernel.of("KERNEL void move(INOUT(int) x, IN(int) v) { x[INDEX] += v[INDEX]; }");

  private final Device device = Devices.open("jvm").block();

  private record Particles(DeviceBuffer<int[]> x, DeviceBuffer<int[]> v) implements DeviceValue {
    static Particles start(Job job) {
      return new Particles(
          job.allocate(ElementType.INT, 2), job.upload(ElementType.INT, new int[] {1, 2}));
    }

    @Override
    public List<DeviceBuffer<int[]>> buffers() {
      return List.of(x, v);
    }

    void move(Job job) {
      job.launch(MOVE.over(2).with(x, v));
    }
  }

  @AfterEach
  void closeDevice() {
    device.close().block();
  }

  @Test
  void usingFreesTheValueAndWhatWasMadeInItsScope() {
    Mono<int[]> moved =
        device.using(
            0,
            Particles::start,
            particles ->
                particles
                    .scope()
                    .create(Particles::start)
                    .then(device.execute(particles::move))
                    .then(particles.x().read()));

    StepVerifier.create(moved)
        .assertNext(x -> assertThat(x).containsExactly(1, 2))
        .verifyComplete();
    assertThat(device.memory().used()).isZero();
  }

  @Test
  void closingFreesEveryBufferAndMayBeRepeated() {
    Particles particles = device.create(Particles::start).block();

    StepVerifier.create(particles.close().then(particles.close())).verifyComplete();

    assertThat(device.memory().used()).isZero();
    StepVerifier.create(particles.v().read()).verifyError(IllegalStateException.class);
  }

  @Test
  void aSectionHoldsEveryBufferOfTheValuesThatItNames() {
    Particles one = device.create(Particles::start).block();
    Particles other = device.create(Particles::start).block();
    Mono<Void> moveBoth = device.execute(one::move).then(device.execute(other::move));

    StepVerifier.create(one.exclusively(moveBoth, other, one)).verifyComplete();
    StepVerifier.create(one.exclusively(moveBoth)).verifyError(LeaseException.class);
  }

  @Test
  void actionsInTurnSeeEachWriteAndNoRead() {
    Particles particles = device.create(Particles::start).block();
    long start = particles.version();
    List<Long> seen = new ArrayList<>();
    Mono<int[]> moveAndRead =
        device.submit(
            job -> {
              job.inTurn(() -> seen.add(particles.version() - start));
              particles.move(job);
              job.inTurn(() -> seen.add(particles.version() - start));
              return job.read(particles.x(), 0, 2);
            });

    StepVerifier.create(Flux.merge(moveAndRead, moveAndRead)).expectNextCount(2).verifyComplete();

    assertThat(seen).containsExactly(0L, 1L, 1L, 2L);
  }

  @Test
  void aFailedCheckIsTheJobsErrorAndMarksNothing() {
    Particles particles = device.create(Particles::start).block();
    Mono<Void> checkedMove =
        device.execute(
            job -> {
              particles.move(job);
              Supplier<int[]> x = job.read(particles.x(), 1, 1);
              job.check(() -> Objects.checkIndex(x.get()[0], 2));
            });

    StepVerifier.create(checkedMove).verifyError(IndexOutOfBoundsException.class);
    assertThat(particles.x().read().block()).containsExactly(1, 2);
  }
}
