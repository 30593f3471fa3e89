package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.cli.workloads.Workload.await;
import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.qec.Decoder;
import io.kernelflux.qec.Detections;
import io.kernelflux.qec.Distance;
import io.kernelflux.qec.ErrorModel;
import io.kernelflux.qec.Sampler;
import io.kernelflux.qec.Shots;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import reactor.core.publisher.Flux;

/** Bivariate bicycle codes, and memory experiments on them under circuit noise. */
final class Bicycles {
  private Bicycles() {}

  /** Decodes shots from the host with the default settings. A step is a shot. */
  static Workload decode(Device device, String code, int shots) {
    Circuit circuit = await(Circuit.read(file(code + ".stim.gz"), code));
    Decoder decoder = Decoder.relay(ErrorModel.of(circuit));
    Sampler<Detections> sampler = Sampler.ofDetections(circuit).withSeed(1).withBatch(shots);
    List<Shots> events =
        await(sampler.sample(device, shots).map(Detections::detectors).collectList());
    return Workload.of(decoder.decode(device, Flux.fromIterable(events)).then()).inSteps(shots);
  }

  /** From the checks of the code of 288 qubits to a bound, with another seed each time. */
  static Workload bound(Device device, int target) {
    Tableau checks =
        await(TableauFiles.readCss(file("bb-288-hx.mtx.gz"), "hx", file("bb-288-hz.mtx.gz"), "hz"));
    AtomicLong seeds = new AtomicLong();
    return Workload.of(
        Flux.defer(() -> Distance.bounds(device, checks, seeds.getAndIncrement()))
            .any(bound -> bound.weight() <= target));
  }

  private static InputStream file(String name) {
    return requireNonNull(Bicycles.class.getResourceAsStream("bicycle/" + name));
  }
}
