package io.kernelflux.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFormat;
import io.kernelflux.testkit.Leaks;
import io.kernelflux.testkit.TestDevice;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import scala.Option;

/** A task's life on a device that the test controls, and checks for leaks at the end. */
class TaskRowsTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final InputColumn COLUMN = new InputColumn("t", 0);
  private static final Canonicalization CANONICALIZE =
      new Canonicalization(COLUMN, CanonicalOptions.defaults(), TableauFormat.PAULI);

  @AutoClose
  private final TestDevice kit =
      TestDevice.open(DeviceOptions.defaults().withMemoryLimit(32 << 20));

  private final Queue<Device> toOpen = new ArrayDeque<>(List.of(kit.device()));
  private final ExecutorDevices devices =
      new ExecutorDevices((id, options) -> Mono.just(toOpen.remove()));
  private final TaskContext task = TaskContext$.MODULE$.empty();
  private final AtomicInteger rowsRead = new AtomicInteger();

  @Test
  void readsAChunkAtATimeAndKeepsTheOrder() {
    List<String> texts =
        IntStream.range(0, 2 * TaskRows.CHUNK_ROWS + 1)
            .mapToObj(i -> i % 7 == 0 ? "Q" : "+Z" + "_".repeat(i % 11) + "\n")
            .toList();
    Iterator<Row> results = start(texts);

    for (int i = 0; i < texts.size(); i++) {
      assertThat(results.next().get(1)).isEqualTo(i % 7 == 0 ? null : texts.get(i));
      assertThat(rowsRead.get()).isLessThanOrEqualTo(i + TaskRows.CHUNK_ROWS);
    }
    assertThat(results).isExhausted();
  }

  @Test
  void aChunkEndsOnceItsRowsHaveExpandedToItsBytes() {
    String tenMegabytes = "X3999999\n".repeat(10);
    kit.holdAllocations();
    task.markInterrupted("only the reading matters");

    assertThatThrownBy(start(Collections.nCopies(5, tenMegabytes))::next)
        .isInstanceOf(TaskKilledException.class);
    assertThat(rowsRead).hasValue(2);
  }

  @Test
  void badRowsCountTowardsAChunksBytesToo() {
    String bad = "Q" + " ".repeat((int) TaskRows.CHUNK_BYTES / 2);

    assertThat(start(Collections.nCopies(5, bad)).next().getString(3)).contains("unknown letter");
    assertThat(rowsRead).hasValue(2);
  }

  @Test
  void aTensorThatWouldNotFitACellGetsAnError() {
    String vector =
        """
        {"symmetry": "Z2", "codomain": [%s], "domain": [%s], "data": [%s]}""";
    String leg = "{\"sectors\": {\"0\": 5000}}";
    String ones = String.join(",", Collections.nCopies(5000, "1"));
    Row row = RowFactory.create(vector.formatted(leg, "", ones), vector.formatted("", leg, ones));
    TensorApplication outerProduct =
        new TensorApplication(
            "{\"kind\": \"compose\"}", List.of(new InputColumn("a", 0), new InputColumn("b", 1)));

    Row result =
        new TaskRows<>(List.of(row).iterator(), outerProduct, 1, TaskDevice.of(task, devices))
            .next();

    assertThat(result.getString(3)).contains("20000000 elements, not 25000000");
  }

  @Test
  void smallTableauxShareLaunches() {
    start(Collections.nCopies(500, "XX ZZ")).next();

    assertThat(kit.launches()).isBetween(1L, 250L);
  }

  @Test
  void aRowThatIsTooLargeGetsAnError() {
    Iterator<Row> results = start(List.of("X3999999\n".repeat(30), "X9999999\n".repeat(110), "Z"));

    assertThat(results.next().getString(3)).contains("30 rows");
    assertThat(results.next().getString(3)).contains("1024 MiB");
    assertThat(results.next().getString(1)).isEqualTo("+Z\n");
  }

  @Test
  void aFaultFailsTheTask() {
    kit.failNextTransfer();

    assertThatThrownBy(start(List.of("XX ZZ"))::next).isInstanceOf(DeviceException.class);
  }

  @Test
  void theNextTaskReusesTheDevice() {
    start(List.of("X")).next();
    task.markTaskCompleted(Option.empty());

    assertThat(devices.take(List.of(), 1)).isSameAs(kit.device());
  }

  @Test
  void theNextTaskGetsAnotherAfterALoss() {
    Device fresh = Devices.jvm();
    toOpen.add(fresh);
    kit.lose();

    assertThatThrownBy(start(List.of("XX ZZ"))::next).isInstanceOf(DeviceLostException.class);
    task.markTaskCompleted(Option.empty());
    assertThat(devices.take(List.of(), 1)).isSameAs(fresh);
  }

  @Test
  void aKillCancelsTheWorkWithoutAnInterrupt() {
    List<String> longJob = List.of(Texts.of(Tableau.random(2000, 1)));
    kit.holdLaunches();
    CompletableFuture<Row> running = CompletableFuture.supplyAsync(start(longJob)::next);
    kit.heldLaunch().block(PATIENCE);

    task.markInterrupted("a speculative copy won");

    assertThat(running)
        .failsWithin(PATIENCE)
        .withThrowableThat()
        .withCauseInstanceOf(TaskKilledException.class);
    kit.release();
    Leaks.assertNone(kit.device());
    long whenKilled = kit.launches();
    Stabilizers.on(kit.device()).canonicalize(Tableau.parse(longJob.get(0))).block();
    assertThat(whenKilled).isLessThan((kit.launches() - whenKilled) / 2);
  }

  private Iterator<Row> start(List<String> tableaux) {
    Iterator<Row> rows =
        tableaux.stream()
            .peek(text -> rowsRead.incrementAndGet())
            .map(text -> RowFactory.create(text))
            .iterator();
    return new TaskRows<>(rows, CANONICALIZE, 2, TaskDevice.of(task, devices));
  }
}
