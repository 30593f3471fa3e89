package io.kernelflux.qec.internal.distance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.qec.internal.Draws;
import io.kernelflux.stabilizer.Logicals;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;

/** As many searches on one basis as keep a device busy. */
public final class Searches {
  private static final int COUNTERS = 4;
  private static final int NO_WEIGHT = Integer.MAX_VALUE;
  private static final int WIDE_LANES = 128;
  private static final int GROUPS_FOR_A_MULTIPROCESSOR = 4;

  /** The matrices take at most this part of a device's memory, unless one alone needs more. */
  private static final int MEMORY_SHARE = 8;

  /** A launch passes over so many words of a matrix in all, which takes a few milliseconds. */
  private static final int WORDS_IN_A_LAUNCH = 1 << 22;

  private static final int MOST_STEPS = 2048;
  private static final int MOST_STEPS_FOR_A_ROW = 8;

  private static final Kernel SEARCH =
      Kernel.resource(Searches.class, Draws.FILE, "search.kernel")
          .withConstants(Map.of("COUNTERS", COUNTERS, "NO_WEIGHT", NO_WEIGHT))
          .withoutChecks();

  private final Basis basis;
  private final Kernel kernel;
  private final int groups;

  private Searches(Device device, Basis basis) {
    this.basis = basis;
    boolean wide = Shape.of(device) == Shape.WIDE;
    Kernel sized =
        SEARCH.withConstants(
            Map.of("PLANES", basis.planes, "SPAN", basis.span, "WORDS", basis.words));
    kernel = wide ? sized.withLanes(WIDE_LANES).withFewestLanes(64) : sized.withLanes(1);
    DeviceInfo info = device.info();
    long room = Math.min(info.memoryBytes() / MEMORY_SHARE, info.maxBufferBytes()) / Long.BYTES;
    long fitting = Math.min(room, Basis.MAX_WORDS) / basis.matrix.length();
    int busy = info.processors() * (wide ? GROUPS_FOR_A_MULTIPROCESSOR : 1);
    groups = (int) Math.max(1, Math.min(fitting, busy));
  }

  /**
   * Emits the lightest logical operator so far, as its X words and then its Z words: at once from
   * the code's basis, and then after each job, without end.
   */
  public static Flux<long[]> lightest(Device device, Logicals code, long seed) {
    List<Searches> all = Basis.of(code).stream().map(basis -> new Searches(device, basis)).toList();
    Flux<Optional<long[]>> found =
        device.usingMany(
            all.stream().mapToLong(Searches::bytes).sum(),
            scope ->
                scope
                    .create(job -> all.stream().map(each -> each.begin(job, seed)).toList())
                    .flatMapMany(rounds -> scope.submit(job -> run(job, rounds)).repeat()));
    return found
        .startWith(List.of(lightestOf(Basis.logicalsOf(code))))
        .handle((lightest, sink) -> lightest.ifPresent(sink::next));
  }

  public static int weightOf(long[] operator) {
    int span = operator.length / 2;
    return IntStream.range(0, span).map(i -> Long.bitCount(operator[i] | operator[span + i])).sum();
  }

  /** Records some steps of all searches, and gives the lightest operator that each has met. */
  private interface Round {
    Supplier<Stream<long[]>> record(Job job);
  }

  private static Supplier<Optional<long[]>> run(Job job, List<Round> rounds) {
    List<Supplier<Stream<long[]>>> results = rounds.stream().map(each -> each.record(job)).toList();
    return () -> lightestOf(results.stream().flatMap(Supplier::get));
  }

  private Round begin(Job first, long seed) {
    DeviceBuffer<long[]> matrix =
        first.allocateUninitialized(LONG, (long) groups * basis.matrix.length());
    DeviceBuffer<long[]> operators = first.allocate(LONG, 2L * groups * operatorWords());
    DeviceBuffer<int[]> counters = first.allocate(INT, (long) groups * COUNTERS);
    int mostSteps = Math.min(MOST_STEPS_FOR_A_ROW * basis.rows, MOST_STEPS);
    int steps = Math.max(1, Math.min(WORDS_IN_A_LAUNCH / basis.matrix.length(), mostSteps));
    Launch launch =
        kernel
            .groups(groups)
            .with(steps, seed, basis.qubits, basis.rows, basis.matrix, matrix, operators, counters);

    return job -> {
      job.launch(launch);
      Supplier<long[]> read = job.read(operators, 0, (int) operators.length());
      return () ->
          IntStream.range(0, groups)
              .map(group -> (2 * group + 1) * operatorWords())
              .filter(at -> read.get()[at] != NO_WEIGHT)
              .mapToObj(at -> basis.operator(read.get(), at + 1));
    };
  }

  private int operatorWords() {
    return 1 + basis.planes * basis.span;
  }

  private long bytes() {
    long ofAGroup = basis.matrix.length() + 2L * operatorWords() + COUNTERS;
    return Long.BYTES * (groups * ofAGroup + basis.matrix.length());
  }

  private static Optional<long[]> lightestOf(Stream<long[]> operators) {
    return operators.min(Comparator.comparingInt(Searches::weightOf));
  }
}
