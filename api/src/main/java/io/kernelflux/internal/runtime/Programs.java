package io.kernelflux.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The kernels that a device has loaded. Each is compiled once, however many jobs ask at a time. */
final class Programs {
  private final Driver driver;
  private final Workers workers;
  private final Map<KernelCode, CompletableFuture<Program>> loaded = new HashMap<>();

  Programs(Driver driver, Workers workers) {
    this.driver = driver;
    this.workers = workers;
  }

  CompletableFuture<Void> load(Collection<KernelCode> codes) {
    List<CompletableFuture<Program>> pending = new ArrayList<>();
    for (KernelCode code : codes) {
      CompletableFuture<Program> program = loaded.get(code);
      if (program == null) {
        program = workers.call(() -> driver.compile(code));
        loaded.put(code, program);
        Futures.whenEnded(program, failure -> forgetIfFailed(code));
      }
      if (!program.isDone()) {
        pending.add(program);
      }
    }
    return Futures.all(pending);
  }

  /** A program whose {@link #load} has succeeded. */
  Program get(KernelCode code) {
    return requireNonNull(loaded.get(code)).join();
  }

  /** Called once no job is left, so none is still compiling. */
  List<Program> removeAll() {
    List<Program> programs = loaded.values().stream().map(CompletableFuture::join).toList();
    loaded.clear();
    return programs;
  }

  private void forgetIfFailed(KernelCode code) {
    loaded.computeIfPresent(code, (key, held) -> held.isCompletedExceptionally() ? null : held);
  }
}
