package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.internal.graph.Elimination;
import io.kernelflux.dec.internal.graph.Evolution;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.linear.Block;
import io.kernelflux.dec.internal.linear.LinearSystem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The implicit-explicit method ARS(2,2,2) of Ascher, Ruuth and Spiteri, of second order and
 * L-stable. With F(t, u) for the rates and L for their linear part, a step from u solves twice with
 * one matrix:
 *
 * <pre>
 * (1 - g dt L) x = g dt F(t + g dt, u),  and v = u + x
 * (1 - g dt L) y = g dt F(t + dt, v) + (1 - d - g) dt F(t + g dt, v) + (d/g - 1) x,  and it ends at v + y
 * </pre>
 *
 * <p>The time goes with the implicit part. With the explicit part, a source or a fixed value that
 * changes would cost stiff problems an order.
 */
final class Imex implements Method {
  private static final double G = 1 - Math.sqrt(0.5);
  private static final double D = 1 - 1 / (2 * G);

  // Each field's spare buffers: v, a right-hand side that its solution replaces, and part of one.
  private static final int MIDDLE = 0;
  private static final int RIGHT = 1;
  private static final int PART = 2;

  /** Some fields and their matrix. */
  private record Group(List<String> fields, LinearSystem system) {}

  private final List<Group> groups;
  private final boolean readsTime;

  /** Parameter 0 multiplies F, 1 the step's change so far, and 2 the part that is stored. */
  private final StagePlan right;

  private final StagePlan update;

  private Imex(StagePlan.Compiler compiler, Elimination elimination, List<Group> groups) {
    Evolution evolution = compiler.evolution();
    Graph graph = evolution.graph();
    this.groups = groups;
    readsTime = evolution.readsTime();
    Function<String, Node> b =
        field -> {
          Node start = compiler.read(new Slot(Role.START, field), ".start");
          Node change = graph.subtract(evolution.field(field), start);
          return graph.add(compiler.times(0, evolution.rate(field)), compiler.times(1, change));
        };
    Map<Slot, Node> sides = new LinkedHashMap<>();
    elimination
        .reduce(b)
        .forEach(
            (field, side) -> {
              Slot part = new Slot(Role.EARLIER_SLOPE, field);
              sides.put(
                  new Slot(Role.SLOPE, field),
                  readsTime
                      ? graph.add(side, compiler.times(2, compiler.read(part, ".part")))
                      : side);
            });
    right = compiler.compile(sides);
    Map<String, Node> x =
        elimination.complete(field -> compiler.read(new Slot(Role.SLOPE, field), ".slope"));
    update =
        compiler.update(
            x.keySet(), field -> graph.add(evolution.field(field), requireNonNull(x.get(field))));
  }

  /** Makes the matrices, which depend on dt and on the values of the fields that stay constant. */
  static Mono<Method> prepare(StagePlan.Compiler compiler, Assembler assembler, Initial initial) {
    Lowering lowering = compiler.evolution().lowering();
    Elimination elimination =
        new Elimination(compiler.evolution(), G * initial.schedule().dt(), initial::valuesOf);
    return Flux.fromIterable(elimination.systems())
        .concatMap(
            rows ->
                assembler
                    .discretize(
                        lowering, rows.stream().map(Imex::block).toList(), initial::valuesOf)
                    .flatMap(matrix -> Assembler.onWorker(matrix::system))
                    .map(
                        system ->
                            new Group(rows.stream().map(Elimination.Row::field).toList(), system)))
        .collectList()
        .flatMap(groups -> Assembler.onWorker(() -> new Imex(compiler, elimination, groups)));
  }

  @Override
  public List<StagePlan> plans() {
    return List.of(right, update);
  }

  @Override
  public List<LinearSystem> systems() {
    return groups.stream().map(Group::system).toList();
  }

  @Override
  public List<Explanation.Step> explain() {
    List<Explanation.Step> steps = new ArrayList<>(right.explain());
    for (Group group : groups) {
      String formula = "solve for the change of " + String.join(", ", group.fields());
      String over = group.system().rows() + " unknowns";
      steps.add(Solver.explain(group.system(), formula, over, right.plan().target()));
    }
    steps.addAll(update.explain());
    return steps;
  }

  @Override
  public List<Double> times() {
    return List.of(G, 1.0);
  }

  @Override
  public int spares() {
    return 1 + (readsTime ? PART : RIGHT);
  }

  @Override
  public void addStep(State state, int parity, Sequence step) {
    double dt = state.dt;
    Stage first = new Stage(state, parity, 0, step);
    state.setClock(0, step);
    first.add(right, RIGHT, G * dt, 0, 0);
    first.solve();
    Stage second = new Stage(state, parity, 1, step);
    if (readsTime) {
      second.add(right, PART, (1 - D - G) * dt, 0, 0);
    }
    state.setClock(1, step);
    second.add(right, RIGHT, (readsTime ? G : 1 - D) * dt, D / G - 1, 1);
    second.solve();
  }

  private static Block block(Elimination.Row row) {
    return new Block(row.unknown(), row.operator(), row.fixed().orElse(null));
  }

  /** Binds the launches of the first solve, from the start to v, or of the second, to the end. */
  private final class Stage {
    private final State state;
    private final int parity;
    private final int number;
    private final Sequence step;

    Stage(State state, int parity, int number, Sequence step) {
      this.state = state;
      this.parity = parity;
      this.number = number;
      this.step = step;
    }

    /** The slope is the spare that the plan reads or writes as one. */
    void add(StagePlan plan, int slope, double... parameters) {
      state.add(
          plan,
          number,
          DoubleStream.of(parameters).boxed().toList(),
          slot -> bind(slot, slope),
          step);
    }

    void solve() {
      for (Group group : groups) {
        List<DeviceBuffer<?>> sides =
            group.fields().stream()
                .<DeviceBuffer<?>>map(field -> state.buffers(field, parity).spare(RIGHT))
                .toList();
        step.add(state.solver(group.system()).loop(sides, sides));
      }
      add(update, RIGHT);
    }

    private DeviceBuffer<?> bind(Slot slot, int slope) {
      State.Buffers buffers = state.buffers(slot.field(), parity);
      return switch (slot.role()) {
        case FIELD -> number == 0 ? buffers.start() : buffers.spare(MIDDLE);
        case NEXT -> number == 0 ? buffers.spare(MIDDLE) : buffers.end();
        case SLOPE -> buffers.spare(slope);
        // A part that does not count is bound to the start, which the kernel reads anyway.
        case EARLIER_SLOPE -> number == 1 && slope == RIGHT ? buffers.spare(PART) : buffers.start();
        default -> buffers.start();
      };
    }
  }
}
