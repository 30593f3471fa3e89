package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.conformance.Kernels.affine;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Loop;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

interface ColdnessTests extends OnDevice {
  @Test
  default void nothingHappensBeforeSubscription() {
    DeviceBuffer<int[]> buffer = ints(1, 2);
    long used = device().memory().used();

    List<Mono<?>> unused =
        List.of(
            device().allocate(INT, 100),
            device().launch(affine(buffer, 0, 0)),
            device().run(Loop.upTo(1, affine(buffer, 0, 0))),
            device().execute(job -> job.fill(buffer, 0, 2, 0)),
            Stabilizers.on(device()).upload(Tableau.parse("XX ZZ")),
            buffer.write(0, new int[2]),
            buffer.close(),
            device().close());

    assertThat(await(buffer.read())).containsExactly(1, 2);
    assertThat(device().memory().used()).isEqualTo(used);
  }

  @Test
  default void eachSubscriptionRunsOnce() {
    DeviceBuffer<int[]> counter = ints(0);
    Mono<Void> addOne = device().launch(affine(counter, 1, 1));
    Mono<Integer> addTen = device().run(Loop.upTo(10, affine(counter, 1, 1)));

    StepVerifier.create(addOne.then(addTen).then(counter.read()).map(x -> x[0]).repeat(2))
        .expectNext(11, 22, 33)
        .verifyComplete();
  }

  @Test
  default void eachSubscriptionAllocatesItsOwnBuffer() {
    Mono<int[]> second =
        device()
            .using(
                scope ->
                    scope
                        .allocate(INT, 1)
                        .repeat(1)
                        .collectList()
                        .flatMap(two -> two.get(0).fill(5).then(two.get(1).read())));

    assertThat(await(second)).containsExactly(0);
  }

  @Test
  default void eachReadGetsItsOwnArray() {
    DeviceBuffer<int[]> buffer = ints(1);
    Mono<int[]> read = buffer.read();

    int[] before = await(read);
    finish(buffer.fill(2));

    assertThat(await(read)).containsExactly(2);
    assertThat(before).containsExactly(1);
  }
}
