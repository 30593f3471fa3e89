package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Kernels.accumulate;
import static io.kernelflux.stress.Kernels.add;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import reactor.core.publisher.Mono;

/** Draws random actions on shared cells. Each thread has its own. */
final class Actions {
  private final Device device;
  private final List<Cell> cells;
  private final SplittableRandom random;

  Actions(Device device, List<Cell> cells, SplittableRandom random) {
    this.device = device;
    this.cells = cells;
    this.random = random;
  }

  Action next() {
    int index = random.nextInt(cells.size());
    Cell cell = cells.get(index);
    Cell other = cells.get((index + random.nextInt(1, cells.size())) % cells.size());
    int amount = random.nextInt(1, 1000);
    if (random.nextInt(400) == 0) {
      return close(cell);
    }
    return switch (random.nextInt(14)) {
      case 0 -> write(cell, amount);
      case 1 -> fill(cell, amount);
      case 2 -> copy(other, cell);
      case 3 -> launch(cell, amount);
      case 4 -> accumulation(other, cell);
      case 5 -> replay(cell);
      case 6 -> loop(cell, amount);
      case 7 -> section(other, cell);
      case 8 -> scopeInSection(cell, amount);
      case 9 -> scope(cell.buffer.length(), amount);
      case 10 -> throughScratch(cell, amount);
      default -> read(cell);
    };
  }

  static Action read(Cell cell) {
    return new Action(
        "read", List.of(cell), null, 0, witness -> cell.buffer.read(), ran -> cell.value);
  }

  static Action close(Cell cell) {
    return new Action(Action.CLOSE, List.of(), cell, 0, witness -> cell.buffer.close(), ran -> 0);
  }

  private Action write(Cell cell, int value) {
    int[] values = uniform(cell.buffer.length(), value);
    return job("write", List.of(), cell, job -> job.write(cell.buffer, 0, values), () -> value);
  }

  private Action fill(Cell cell, int value) {
    Consumer<Job> steps = job -> job.fill(cell.buffer, 0, cell.buffer.length(), value);
    return job("fill", List.of(), cell, steps, () -> value);
  }

  private Action copy(Cell from, Cell to) {
    return job("copy", List.of(from), to, copying(from.buffer, to.buffer), () -> from.value);
  }

  private Action launch(Cell cell, int amount) {
    Consumer<Job> steps = job -> job.launch(add(cell.buffer, amount));
    return job("launch", List.of(cell), cell, steps, () -> cell.value + amount);
  }

  private Action accumulation(Cell term, Cell sum) {
    Consumer<Job> steps = job -> job.launch(accumulate(term.buffer, sum.buffer));
    return job("accumulation", List.of(term, sum), sum, steps, () -> sum.value + term.value);
  }

  private Action replay(Cell cell) {
    Consumer<Job> steps = job -> job.replay(cell.recording);
    return job("replay", List.of(cell), cell, steps, () -> cell.value + Cell.ADDED_BY_RECORDING);
  }

  private Action throughScratch(Cell cell, int amount) {
    Consumer<Job> steps =
        job -> {
          DeviceBuffer<int[]> scratch = job.scratch(INT, cell.buffer.length());
          copying(cell.buffer, scratch).accept(job);
          job.launch(add(scratch, amount));
          copying(scratch, cell.buffer).accept(job);
        };
    return job("scratch", List.of(cell), cell, steps, () -> cell.value + amount);
  }

  private Action loop(Cell cell, int amount) {
    List<LoopStrategy> strategies = device.info().strategies();
    LoopStrategy strategy = strategies.get(random.nextInt(strategies.size()));
    boolean captured = strategy == LoopStrategy.HOST_ASYNC && random.nextInt(30) == 0;
    int bound = captured ? 400 : random.nextInt(1, 12);
    return new Action(
        strategy.name(),
        List.of(cell),
        cell,
        bound,
        witness ->
            device.run(Loop.upTo(bound, add(cell.buffer, amount), witness).withStrategy(strategy)),
        ran -> cell.value + ran * amount);
  }

  /** Adds on the host, so anything that came between the reads and the write would be lost. */
  private Action section(Cell term, Cell sum) {
    Function<Launch, Mono<?>> operation =
        witness ->
            device.exclusively(
                List.of(term.buffer, sum.buffer),
                sum.buffer
                    .read()
                    .zipWhen(old -> term.buffer.read(), (a, b) -> uniform(a.length, a[0] + b[0]))
                    .flatMap(total -> witnessed(job -> job.write(sum.buffer, 0, total), witness)));
    return new Action(
        "section", List.of(term, sum), sum, 1, operation, ran -> sum.value + term.value);
  }

  private Action scopeInSection(Cell cell, int amount) {
    DeviceBuffer<int[]> shared = cell.buffer;
    Function<Launch, Mono<?>> operation =
        witness -> {
          Function<DeviceBuffer<int[]>, Mono<Void>> detour =
              own ->
                  device
                      .execute(copying(shared, own))
                      .then(device.exclusively(List.of(own), device.launch(add(own, amount))))
                      .then(witnessed(copying(own, shared), witness));
          return device.exclusively(
              List.of(shared),
              device.using(scope -> scope.allocate(INT, shared.length()).flatMap(detour)));
        };
    return new Action(
        "scope in section", List.of(cell), cell, 1, operation, ran -> cell.value + amount);
  }

  private Action scope(long longest, int amount) {
    int[] ones = uniform(random.nextLong(1, 2 * longest), 1);
    Function<Launch, Mono<?>> operation =
        witness ->
            device.using(
                (long) ones.length * Integer.BYTES,
                scope ->
                    scope
                        .upload(INT, ones)
                        .flatMap(
                            own ->
                                witnessed(job -> job.launch(add(own, amount)), witness)
                                    .then(own.read())));
    return new Action("scope", List.of(), null, 1, operation, ran -> 1 + amount);
  }

  private Action job(
      String name, List<Cell> inputs, Cell target, Consumer<Job> steps, IntSupplier effect) {
    return new Action(
        name, inputs, target, 1, witness -> witnessed(steps, witness), ran -> effect.getAsInt());
  }

  private Mono<Void> witnessed(Consumer<Job> steps, Launch witness) {
    return device.execute(steps.andThen(job -> job.launch(witness)));
  }

  private static Consumer<Job> copying(DeviceBuffer<int[]> from, DeviceBuffer<int[]> to) {
    return job -> job.copy(from, 0, to, 0, to.length());
  }

  private static int[] uniform(long length, int value) {
    int[] values = new int[(int) length];
    Arrays.fill(values, value);
    return values;
  }
}
