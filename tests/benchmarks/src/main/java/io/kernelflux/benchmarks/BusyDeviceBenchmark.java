package io.kernelflux.benchmarks;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import reactor.core.Disposable;

/** How quickly a device answers, at a random moment of a 10,000-qubit canonicalization. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class BusyDeviceBenchmark extends OnDevice {
  private static final long LATEST_MOMENT_NANOS = 50_000_000;

  private static final long POLL_NANOS = 100_000;

  @Param("jvm")
  public String on;

  @Param("AUTO")
  public LoopStrategy strategy;

  private final Tableau state = Tableau.random(10_000, 1);
  private final SplittableRandom moments = new SplittableRandom(1);
  private DeviceTableau tableau;
  private DeviceBuffer<int[]> small;
  private Disposable loop;

  @Override
  String deviceName() {
    return on;
  }

  @Override
  void prepare() {
    tableau = await(Stabilizers.on(device).upload(state));
    small = await(device.allocate(INT, 16));
  }

  @Setup(Level.Invocation)
  public void startLoop() {
    tableau.overwrite(state).block();
    CompletableFuture<Boolean> running = new CompletableFuture<>();
    loop =
        tableau
            .canonicalizeWithProgress(CanonicalOptions.defaults().withStrategy(strategy))
            .subscribe(progress -> running.complete(true), running::completeExceptionally);
    running.join();
    LockSupport.parkNanos(moments.nextLong(LATEST_MOMENT_NANOS));
  }

  @TearDown(Level.Invocation)
  public void stopLoop() {
    loop.dispose();
  }

  @Benchmark
  public int[] smallOperation() {
    return await(small.read());
  }

  /** Until the device has drained and the tableau is whole again, epilogue included. */
  @Benchmark
  public void cancel() {
    loop.dispose();
    while (device.statistics().queueDepth() > 0) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }
}
