package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.Job;
import io.kernelflux.Launch;
import java.util.List;

/** One launch of a plan, with its tables but without data. Immutable. */
public interface Step {
  /**
   * Writes every element of the target, which must be complex if an input is, or if {@link
   * #isComplex}.
   */
  Launch launch(List<DeviceData> inputs, Update update);

  /** Adds that launch to a job, or other steps that have its effect. */
  default void record(Job job, List<DeviceData> inputs, Update update) {
    job.launch(launch(inputs, update));
  }

  /** Whether it makes real data complex. */
  default boolean isComplex() {
    return false;
  }

  /** The memory of its tables. */
  long bytes();
}
