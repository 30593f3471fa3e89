package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.FusionRules.Braiding;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.recoupling.Route;
import java.util.List;

/** The operations that put the same legs in another order, or on other sides. */
public sealed interface Rearrangement extends Operation {
  /** The source's legs that become the codomain. */
  List<Integer> codomain(Legs source);

  List<Integer> domain(Legs source);

  /** Unless overridden, the route on which no legs cross. */
  default Route route(Legs source) {
    return Route.transpose(source, codomain(source), domain(source));
  }

  @Override
  default Legs resultOf(List<Legs> operands) {
    Legs source = operands.get(0);
    List<Integer> codomain = codomain(source);
    List<Integer> domain = domain(source);
    LegLists.of(source).add("codomain", codomain).add("domain", domain).requireEveryLeg();
    Route unused = route(source); // It refuses what cannot be done.
    return source.select(codomain, domain);
  }

  @Override
  default Value plan(List<Value> operands, Planner planner) {
    return planner.rearrange(operands.get(0), this, List.of());
  }

  /** One whose lists are given, whatever the source. */
  sealed interface Listed extends Rearrangement {
    List<Integer> codomain();

    @Override
    default List<Integer> codomain(Legs source) {
      return codomain();
    }

    List<Integer> domain();

    @Override
    default List<Integer> domain(Legs source) {
      return domain();
    }
  }

  /** Crosses legs where it does not matter which is on top. */
  record Permute(List<Integer> codomain, List<Integer> domain) implements Listed {
    @Override
    public String kind() {
      return "permute";
    }

    @Override
    public Route route(Legs source) {
      LegLists.refuseAnyons(source, kind(), "Use braid, whose \"levels\" say which leg is on top.");
      return Route.braid(source, codomain, domain, List.of());
    }
  }

  /** Crosses legs by their levels. */
  record Braid(List<Integer> codomain, List<Integer> domain, List<Integer> levels)
      implements Listed {
    @Override
    public String kind() {
      return "braid";
    }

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
  record Transpose(List<Integer> codomain, List<Integer> domain) implements Listed {
    @Override
    public String kind() {
      return "transpose";
    }
  }

  /** Turns the ring until codomain and domain have changed places. */
  record FullTranspose() implements Rearrangement {
    @Override
    public String kind() {
      return "transpose";
    }

    @Override
    public List<Integer> codomain(Legs source) {
      return LegLists.reversed(LegLists.range(source.codomain().size(), source.rank()));
    }

    @Override
    public List<Integer> domain(Legs source) {
      return LegLists.reversed(LegLists.range(0, source.codomain().size()));
    }
  }

  /** Cuts the ring in another place. */
  record Repartition(int codomainRank) implements Rearrangement {
    @Override
    public String kind() {
      return "repartition";
    }

    @Override
    public List<Integer> codomain(Legs source) {
      if (codomainRank < 0 || codomainRank > source.rank()) {
        throw new IllegalArgumentException(
            "\"codomainRank\" must be from 0 to the number of legs, %d, but is %d."
                .formatted(source.rank(), codomainRank));
      }
      return Route.ringOf(source).subList(0, codomainRank);
    }

    @Override
    public List<Integer> domain(Legs source) {
      return LegLists.reversed(Route.ringOf(source).subList(codomainRank, source.rank()));
    }
  }
}
