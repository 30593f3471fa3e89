package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.FusionRules.Braiding;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.recoupling.Route;
import java.util.List;

/** The operations that put the same legs in another order, or on other sides. */
public sealed interface Rearrangement extends Operation {
  /** The source's legs that become the codomain. */
  List<Integer> codomain();

  List<Integer> domain();

  Route route(Legs source);

  @Override
  default Legs resultOf(List<Legs> operands) {
    Legs source = operands.get(0);
    LegLists.of(source).add("codomain", codomain()).add("domain", domain()).requireEveryLeg();
    Route unused = route(source); // It refuses what cannot be done.
    return source.select(codomain(), domain());
  }

  @Override
  default Value plan(List<Value> operands, Planner planner) {
    return planner.rearrange(operands.get(0), this, List.of());
  }

  /** Crosses legs where it does not matter which is on top. */
  record Permute(List<Integer> codomain, List<Integer> domain) implements Rearrangement {
    @Override
    public Route route(Legs source) {
      LegLists.refuseAnyons(source, kind(), "Use braid, whose \"levels\" say which leg is on top.");
      return Route.braid(source, codomain, domain, List.of());
    }
  }

  /** Crosses legs by their levels. */
  record Braid(List<Integer> codomain, List<Integer> domain, List<Integer> levels)
      implements Rearrangement {
    @Override
    public Route route(Legs source) {
      if (levels.size() != source.rank()) {
        throw new IllegalArgumentException(
            "\"levels\" must have one number for each of the %d legs, but has %d."
                .formatted(source.rank(), levels.size()));
      }
      boolean anyonic = source.symmetry().has(Braiding.ANYONIC);
      return Route.braid(source, codomain, domain, anyonic ? levels : List.of());
    }
  }

  /** Turns the ring of legs. */
  record Transpose(List<Integer> codomain, List<Integer> domain) implements Rearrangement {
    @Override
    public Route route(Legs source) {
      return Route.transpose(source, codomain, domain);
    }
  }

  /** A transpose whose lists follow from its source. */
  sealed interface Implied extends Operation {
    Transpose on(Legs source);

    @Override
    default Legs resultOf(List<Legs> operands) {
      return on(operands.get(0)).resultOf(operands);
    }

    @Override
    default Value plan(List<Value> operands, Planner planner) {
      return on(operands.get(0).legs()).plan(operands, planner);
    }
  }

  /** Turns the ring until codomain and domain have changed places. */
  record FullTranspose() implements Implied {
    @Override
    public String kind() {
      return "transpose";
    }

    @Override
    public Transpose on(Legs source) {
      List<Integer> backwards = LegLists.reversed(LegLists.range(0, source.rank()));
      int cut = source.domain().size();
      return new Transpose(backwards.subList(0, cut), backwards.subList(cut, source.rank()));
    }
  }

  /** Cuts the ring in another place. */
  record Repartition(int codomainRank) implements Implied {
    @Override
    public Transpose on(Legs source) {
      if (codomainRank < 0 || codomainRank > source.rank()) {
        throw new IllegalArgumentException(
            "\"codomainRank\" must be from 0 to the number of legs, %d, but is %d."
                .formatted(source.rank(), codomainRank));
      }
      List<Integer> ring = Route.ringOf(source);
      return new Transpose(
          ring.subList(0, codomainRank),
          LegLists.reversed(ring.subList(codomainRank, source.rank())));
    }
  }
}
