package io.kernelflux.tensor;

import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.tensor.internal.plan.Plans;
import io.kernelflux.tensor.internal.plan.Recipe;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/**
 * Steps that need plans.
 *
 * @param check refuses what it can without the plans, so that none is built in vain
 * @param tensors those on the device that the steps use
 * @param <P> a plan
 * @param <T> the result
 */
record Planned<P, T>(
    Plans plans,
    List<? extends Recipe<P>> recipes,
    Runnable check,
    List<DeviceTensor> tensors,
    BiFunction<Job, List<P>, Supplier<T>> steps) {

  /** Adds the steps to a job. Missing plans are built on this thread. */
  Supplier<T> addTo(Job job) {
    List<P> found = plans.find(recipes);
    if (found == null) {
      check.run();
      found = plans.buildHere(recipes);
    }
    return steps.apply(job, found);
  }

  /**
   * Makes the steps a job of their own. While missing plans are built, an exclusive section keeps
   * its place among the operations on its tensors; else a later one with a cached plan would
   * overtake it.
   */
  Mono<T> submitTo(DeviceScope scope) {
    Function<List<P>, Mono<T>> submit = found -> scope.submit(job -> steps.apply(job, found));
    List<P> cached = plans.find(recipes);
    if (cached != null) {
      return submit.apply(cached);
    }
    check.run();
    Mono<T> afterBuilding = plans.build(recipes).flatMap(submit);
    return tensors.isEmpty() ? afterBuilding : scope.device().exclusively(tensors, afterBuilding);
  }
}
