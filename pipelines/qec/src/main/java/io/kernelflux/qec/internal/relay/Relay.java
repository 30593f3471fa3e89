package io.kernelflux.qec.internal.relay;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.qec.internal.model.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Records Relay-BP for one model as a loop of a job. Safe for any threads and devices. */
public final class Relay {
  private static final int SLOT_WORDS = 9;
  private static final int FIRST_QUEUED = 2;
  private static final int MOST_ITERATIONS_IN_A_LAUNCH = 500;

  /** The groups take at most this part of a device's memory, unless one alone needs more. */
  private static final int MEMORY_SHARE = 4;

  private static final Kernel HARDEST_FIRST =
      Kernel.resource(Relay.class, "hardest-first.kernel")
          .withConstants(Map.of("FIRST_QUEUED", FIRST_QUEUED))
          .withFewestLanes(1)
          .withoutChecks();

  private final Graph graph;
  private final Map<Target, Plan> plans = new ConcurrentHashMap<>();

  /** How hard to search, and what the random choices depend on. */
  public record Settings(long seed, int solutions, int legs) {}

  /** Some shots on a device, and where their results go. */
  public record Batch(
      int count,
      long firstShot,
      DeviceBuffer<long[]> detections,
      DeviceBuffer<long[]> predictions,
      DeviceBuffer<long[]> unconverged) {}

  private record Target(Shape shape, boolean inJava) {}

  private record Plan(Layout layout, Kernel kernel) {}

  public Relay(Block model) {
    graph = new Graph(model);
  }

  /** The count of errors, checks and edges, to which the work of an iteration is proportional. */
  public int size() {
    return graph.size();
  }

  /** Records the loop. It writes nothing for a shot that does not converge. */
  public void decode(Job job, Settings settings, Batch batch) {
    DeviceInfo device = job.device().info();
    Plan plan = plan(Shape.of(job.device()), device);
    Layout layout = plan.layout();
    int groups = groups(layout, device, batch.count());
    int iterations =
        Math.max(1, Math.min(layout.iterationsInALaunch(), MOST_ITERATIONS_IN_A_LAUNCH));
    DeviceBuffer<int[]> queue = job.scratch(ElementType.INT, FIRST_QUEUED + batch.count());
    job.launch(
        HARDEST_FIRST.groups(1).with(batch.count(), graph.checks(), batch.detections(), queue));
    List<Object> arguments = new ArrayList<>(List.of(iterations, batch.count(), batch.firstShot()));
    Collections.addAll(arguments, settings.seed(), settings.solutions(), settings.legs());
    Collections.addAll(arguments, graph.checks(), graph.errors(), (graph.observables + 63) / 64);
    arguments.add(graph.traits);
    arguments.addAll(layout.tables());
    Collections.addAll(
        arguments, graph.flips, batch.detections(), batch.predictions(), batch.unconverged());
    arguments.add(queue);
    arguments.add(job.scratch(ElementType.LONG, groups * slotWords(layout)));
    arguments.addAll(layout.ownArguments(job, groups));
    Launch phase = plan.kernel().groups(groups).with(arguments.toArray());
    // A launch is long, so a barrier in its place would save nothing.
    job.loop(Loop.upTo(Integer.MAX_VALUE, phase).withStrategy(LoopStrategy.HOST_ASYNC));
  }

  /** The tables and scratch of {@link #decode}. */
  public long bytes(DeviceInfo device, int count) {
    Shape shape = device.type() == DeviceInfo.Type.GPU ? Shape.WIDE : Shape.SERIAL;
    Layout layout = plan(shape, device).layout();
    long ints =
        FIRST_QUEUED + count + graph.checks() + 1L + graph.traits.length() + graph.flips.length();
    ints += layout.tables().stream().mapToLong(ConstantArray::length).sum();
    long ofAGroup = layout.bytesOfAGroup() + Long.BYTES * slotWords(layout);
    return Integer.BYTES * ints + groups(layout, device, count) * ofAGroup;
  }

  private Plan plan(Shape shape, DeviceInfo device) {
    return plans.computeIfAbsent(
        new Target(shape, device.type() == DeviceInfo.Type.JVM),
        target -> {
          Layout layout =
              shape == Shape.WIDE
                  ? new WideLayout(graph)
                  : new SerialLayout(graph, target.inJava());
          Map<String, Integer> shared =
              Map.of(
                  "SLOT_WORDS",
                  SLOT_WORDS,
                  "FIRST_QUEUED",
                  FIRST_QUEUED,
                  "LARGEST_MESSAGE",
                  Graph.LARGEST_MESSAGE);
          return new Plan(layout, layout.kernel().withConstants(shared).withoutChecks());
        });
  }

  private static long slotWords(Layout layout) {
    return (long) SLOT_WORDS * layout.shotsInAGroup();
  }

  private static int groups(Layout layout, DeviceInfo device, int count) {
    // Below 2 GiB, an index into the scratch is an int, whatever its type.
    long room = Math.min(device.memoryBytes() / MEMORY_SHARE, Integer.MAX_VALUE);
    long fitting = Math.min(room, device.maxBufferBytes()) / layout.bytesOfAGroup();
    int busy = device.processors() * layout.groupsForAProcessor();
    int needed = (count - 1) / layout.shotsInAGroup() + 1;
    return (int) Math.max(1, Math.min(fitting, Math.min(busy, needed)));
  }
}
