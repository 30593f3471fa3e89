package io.kernelflux.cli.bench;

import io.kernelflux.Device;
import io.kernelflux.LoopStrategy;
import io.kernelflux.cli.common.Fields;
import java.util.List;
import java.util.function.Consumer;

/** What a subcommand of {@code bench} measures. */
interface Benchmark {
  /** Measures one device under each of the strategies, and reports each figure as it is known. */
  void measure(Device device, List<LoopStrategy> strategies, Consumer<Fields> figures);
}
