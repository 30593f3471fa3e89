package io.kernelflux.qec.internal.frames;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.ConstantArray;
import io.kernelflux.Demand;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Job;
import io.kernelflux.internal.host.Heap;
import io.kernelflux.qec.Shots;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** A circuit, compiled to sample its measurements or its detectors. Immutable. */
public final class FrameProgram {
  /** Shots are drawn in blocks of this many, each from random numbers of its own. */
  static final int BLOCK = 512;

  static final int ROW_WORDS = BLOCK / Long.SIZE;

  private static final int MAX_WIDTH = 1 << 24;
  private static final int MAX_PASSES = 1 << 22;

  /** A block is one launch, which nothing can cancel. This bounds it to some seconds. */
  private static final long MAX_COST = 1L << 32;

  private static final int HOST_BYTES_PER_TARGET = 300;
  private static final double CORE_SECONDS_PER_COST = 4e-9;

  /** What a batch gives each processor: enough to hide a job's overhead, and stay in its cache. */
  private static final long BYTES_PER_PROCESSOR = 4 << 20;

  private static final long COST_PER_PROCESSOR = 1 << 21;
  private static final int MAX_BATCH_BLOCKS = 1 << 11;

  private final int width;
  private final int observables;
  private final int ring;
  private final int firstOutput;
  private final double cost;
  private final ConstantArray<int[]> passes;
  private final ConstantArray<int[]> tasks;
  private final ConstantArray<int[]> lists;
  private final ConstantArray<long[]> channels;
  private final ConstantArray<long[]> zeros;

  /**
   * Compiles a circuit, on the calling thread.
   *
   * @throws IllegalArgumentException if it is over a limit, or reads a record before the first
   */
  public FrameProgram(Circuit circuit, boolean detectors) {
    circuit.requireRecords();
    width = detectors ? circuit.detectors() : circuit.measurements();
    observables = detectors ? circuit.observables() : 0;
    requireAtMost(MAX_WIDTH, width, detectors ? "detectors" : "measurements");
    requireAtMost(MAX_WIDTH, observables, "observables");
    List<Operation> written = new ArrayList<>();
    list(circuit.instructions(), written);
    long targets = written.stream().mapToLong(Operation::size).sum();
    if (!Heap.hasRoomFor(targets * HOST_BYTES_PER_TARGET)) {
      throw new IllegalArgumentException(
          "Compiling this circuit takes " + Heap.lackOfRoomFor(targets * HOST_BYTES_PER_TARGET));
    }
    int qubits = (int) Math.min(circuit.qubits(), targets);
    // With a slot for each qubit, no measurement of a round waits for the slot of another.
    int kept = Math.max(Math.max(lookback(written), qubits), 1);
    ring = Integer.highestOneBit(2 * kept - 1);

    Translation translation = new Translation(detectors, ring, observables, qubits);
    List<Pass> run = new ArrayList<>();
    translate(circuit.instructions(), translation, run);
    run.add(0, translation.initialPass());
    cost = run.stream().mapToDouble(Pass::cost).sum();
    requireAtMost(MAX_COST, (long) cost, "elementary steps as it runs");
    firstOutput = translation.rows();
    passes = ConstantArray.withoutCopy(INT, run.stream().flatMapToInt(Pass::encoded).toArray());
    tasks = ConstantArray.withoutCopy(INT, translation.levels().tasks());
    lists = ConstantArray.withoutCopy(INT, translation.levels().lists());
    channels = ConstantArray.withoutCopy(LONG, translation.levels().channels());
    zeros = referenceOf(new BitSet());
  }

  /** The bits in a shot: its measurements or its detectors. */
  public int width() {
    return width;
  }

  public int observables() {
    return observables;
  }

  public ConstantArray<long[]> referenceOf(BitSet measurements) {
    int words = Shots.wordsPerShot(Math.max(width, observables));
    return ConstantArray.withoutCopy(LONG, Arrays.copyOf(measurements.toLongArray(), words));
  }

  /** How many shots keep this device busy, and take at most an eighth of its memory. */
  public int batchFor(DeviceInfo device) {
    double eachProcessor =
        Math.min(BYTES_PER_PROCESSOR / (double) blockBytes(), COST_PER_PROCESSOR / cost);
    long wanted = device.processors() * Math.max(1, (long) eachProcessor);
    return (int) Math.min(BLOCK * Math.min(wanted, MAX_BATCH_BLOCKS), mostShotsOn(device));
  }

  /** The most shots that one job should take, in whole blocks. */
  public int mostShotsOn(DeviceInfo device) {
    // The heap counts too, since batches come to the host.
    long memory = Math.min(device.memoryBytes(), Runtime.getRuntime().maxMemory());
    long bytes = Math.min(memory / 8, Math.min(device.maxBufferBytes(), 1L << 30));
    return BLOCK * (int) Math.max(1, bytes / blockBytes());
  }

  public Demand demandOf(long shots) {
    double blocks = Math.ceil((double) shots / BLOCK);
    return Demand.ofLaunches(blocks * cost * CORE_SECONDS_PER_COST, 3 * blocks / MAX_BATCH_BLOCKS)
        .transferring((double) shots * Long.BYTES * Shots.wordsPerShot(width))
        .taking(blockBytes(), blockBytes());
  }

  /** Records the step that carries the frames of some shots through the circuit. */
  public Frames carry(Job job, long seed, long firstShot, int count) {
    int skipped = (int) (firstShot % BLOCK);
    int blocks = (int) ((skipped + (long) count + BLOCK - 1) / BLOCK);
    if (firstShot < 0
        || count < 1
        || (long) blocks * blockRows() * ROW_WORDS > Heap.MAX_ARRAY_LENGTH) {
      throw new IllegalArgumentException(
          "One job cannot draw %d shots of this circuit from shot %d on. It can take from 1 to %d."
              .formatted(count, firstShot, mostShotsOn(job.device().info())));
    }
    DeviceBuffer<long[]> rows =
        job.scratchUninitialized(LONG, (long) blocks * blockRows() * ROW_WORDS);
    job.launch(
        Kernels.on(job.device())
            .carry()
            .groups(blocks)
            .with(
                seed,
                firstShot / BLOCK,
                blockRows(),
                ring,
                firstOutput,
                passes.length(),
                passes,
                tasks,
                lists,
                channels,
                Channel.LOGS,
                rows));
    return new Frames(job, rows, blocks, skipped, count);
  }

  /** The rows that a job has made. Each method adds a step that packs some into scratch. */
  public final class Frames {
    private final Job job;
    private final DeviceBuffer<long[]> rows;
    private final int blocks;
    private final int skipped;
    private final int count;

    private Frames(Job job, DeviceBuffer<long[]> rows, int blocks, int skipped, int count) {
      this.job = job;
      this.rows = rows;
      this.blocks = blocks;
      this.skipped = skipped;
      this.count = count;
    }

    public DeviceBuffer<long[]> measurements(ConstantArray<long[]> reference) {
      return pack(firstOutput, width, reference);
    }

    public DeviceBuffer<long[]> detectors() {
      return pack(firstOutput, width, zeros);
    }

    public DeviceBuffer<long[]> observables() {
      return pack(ring, observables, zeros);
    }

    private DeviceBuffer<long[]> pack(int firstRow, int bits, ConstantArray<long[]> reference) {
      int words = Shots.wordsPerShot(bits);
      DeviceBuffer<long[]> shots = job.scratchUninitialized(LONG, (long) count * words);
      Kernels kernels = Kernels.on(job.device());
      job.launch(
          kernels
              .pack()
              .over(kernels.parts(), words, blocks)
              .with(blockRows(), firstRow, bits, skipped, count, rows, reference, shots));
      return shots;
    }
  }

  private int blockRows() {
    return firstOutput + width;
  }

  private long blockBytes() {
    long packedWords = (long) Shots.wordsPerShot(width) + Shots.wordsPerShot(observables);
    return Long.BYTES * ((long) blockRows() * ROW_WORDS + BLOCK * packedWords);
  }

  /** Appends the passes of these instructions, as they run. */
  private static void translate(List<Instruction> body, Translation translation, List<Pass> run) {
    for (Instruction instruction : body) {
      if (instruction instanceof Repeat repeat) {
        endPass(translation, run);
        List<Pass> once = new ArrayList<>();
        translate(repeat.body(), translation, once);
        double total = run.size() + (double) once.size() * repeat.times();
        requireAtMost(MAX_PASSES, (long) total, "turns of loops");
        for (long turn = 0; turn < repeat.times() && !once.isEmpty(); turn++) {
          run.addAll(once);
        }
      } else {
        translation.add((Operation) instruction);
      }
    }
    endPass(translation, run);
  }

  private static void endPass(Translation translation, List<Pass> run) {
    Pass pass = translation.endPass();
    if (pass.end() > pass.start()) {
      run.add(pass);
    }
  }

  /** Lists each operation once, however often it runs. */
  private static void list(List<Instruction> body, List<Operation> operations) {
    for (Instruction instruction : body) {
      if (instruction instanceof Repeat repeat) {
        list(repeat.body(), operations);
      } else {
        operations.add((Operation) instruction);
      }
    }
  }

  private static int lookback(List<Operation> operations) {
    return operations.stream()
        .flatMapToInt(operation -> Arrays.stream(operation.targets()))
        .filter(Target::isRecord)
        .map(Target::value)
        .max()
        .orElse(0);
  }

  private static void requireAtMost(long limit, long count, String what) {
    if (count > limit) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "This circuit has %,d %s, but the sampler takes at most %,d.",
              count,
              what,
              limit));
    }
  }
}
