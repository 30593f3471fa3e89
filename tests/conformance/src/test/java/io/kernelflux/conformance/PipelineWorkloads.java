package io.kernelflux.conformance;

import io.kernelflux.Device;
import reactor.core.publisher.Mono;

/** The pipelines' workloads, one after another. */
final class PipelineWorkloads {
  private PipelineWorkloads() {}

  static Mono<Void> all(Device device) {
    return BatchWorkloads.all(device)
        .then(CircuitWorkloads.all(device))
        .then(TensorWorkloads.all(device))
        .then(DecWorkloads.all(device));
  }
}
