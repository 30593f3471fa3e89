package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.FusionRules.Braiding;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.plan.Rearrangement.Permute;
import java.util.ArrayList;
import java.util.List;

/** Joins legs of two tensors: permutes both, composes them and permutes the product. */
public record Contract(Side a, Side b, List<Integer> codomain, List<Integer> domain)
    implements Operation {
  /** What becomes of one operand's legs, and whether it is conjugated first. */
  public record Side(List<Integer> open, List<Integer> joined, boolean conjugated) {
    public Side withConjugated(boolean newConjugated) {
      return new Side(open, joined, newConjugated);
    }

    private Legs spaces(Legs operand) {
      return conjugated ? operand.adjoint() : operand;
    }

    private Value value(Value operand, Planner planner) {
      return conjugated ? new Adjoint().plan(List.of(operand), planner) : operand;
    }

    /** The legs' numbers once the operand has been conjugated, if it is. */
    private List<Integer> renumbered(List<Integer> legs, Legs operand) {
      return conjugated ? legs.stream().map(leg -> Adjoint.renumber(operand, leg)).toList() : legs;
    }
  }

  @Override
  public int operands() {
    return 2;
  }

  @Override
  public Legs resultOf(List<Legs> operands) {
    Legs first = operands.get(0);
    Legs second = operands.get(1);
    LegLists.requireSameSymmetry(first, second);
    LegLists.refuseAnyons(first, kind(), "Use braid or transpose, and then compose.");
    LegLists.of(first).add("openA", a.open).add("contractA", a.joined).requireEveryLeg();
    LegLists.of(second).add("contractB", b.joined).add("openB", b.open).requireEveryLeg();
    LegLists.requireSameLength("contractA", a.joined, "contractB", b.joined);
    new LegLists("open position", a.open.size() + b.open.size())
        .add("codomain", codomain)
        .add("domain", domain)
        .requireEveryLeg();
    Legs left = leftPermute(first).resultOf(List.of(a.spaces(first)));
    Legs right = rightPermute(second).resultOf(List.of(b.spaces(second)));
    for (int k = 0; k < a.joined.size(); k++) {
      if (!left.domain().get(k).equals(right.codomain().get(k))) {
        throw new IllegalArgumentException(
            "Joined legs must be each other's duals, but leg %d of A is %s and leg %d of B is %s."
                .formatted(
                    a.joined.get(k), left.domain().get(k).dual(), b.joined.get(k), right.leg(k)));
      }
    }
    return new Legs(first.symmetry(), left.codomain(), right.domain()).select(codomain, domain);
  }

  @Override
  public Value plan(List<Value> operands, Planner planner) {
    Value first = operands.get(0);
    Value second = operands.get(1);
    Permute toRight = rightPermute(second.legs());
    Legs spaces = b.spaces(second.legs());
    List<Integer> twisted = new ArrayList<>();
    for (int k = 0; k < b.joined.size(); k++) {
      if (spaces.symmetry().has(Braiding.FERMIONIC)
          && spaces.leg(toRight.codomain().get(k)).isDual()) {
        twisted.add(k);
      }
    }
    Value right = planner.permute(b.value(second, planner), toRight, twisted);
    Permute toLeft = leftPermute(first.legs());
    if (changesOnlyTheLastLeg(a.spaces(first.legs()), toLeft)) {
      return Compose.onLastLeg(a.value(first, planner), right, planner);
    }
    Value left = planner.permute(a.value(first, planner), toLeft, List.of());
    Value product = new Compose().plan(List.of(left, right), planner);
    return planner.permute(product, new Permute(codomain, domain), List.of());
  }

  /** Whether the permute after the product would only undo the one before. */
  private boolean changesOnlyTheLastLeg(Legs left, Permute toLeft) {
    int rank = left.rank();
    int rows = left.codomain().size();
    return left.domain().size() > 1
        && b.open.size() == 1
        && toLeft.codomain().equals(LegLists.range(0, rank - 1))
        && codomain.equals(LegLists.range(0, rows))
        && domain.equals(LegLists.range(rows, rank));
  }

  private Permute leftPermute(Legs operand) {
    return new Permute(a.renumbered(a.open, operand), a.renumbered(a.joined, operand));
  }

  private Permute rightPermute(Legs operand) {
    return new Permute(b.renumbered(b.joined, operand), b.renumbered(b.open, operand));
  }
}
