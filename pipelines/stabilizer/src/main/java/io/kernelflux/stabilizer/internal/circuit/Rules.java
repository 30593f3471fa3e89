package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Gate.Kind;
import io.kernelflux.stabilizer.Target;
import java.util.Locale;

/**
 * Which arguments and targets each gate takes. A breach is an {@link IllegalArgumentException}. The
 * checks are small steps, so that a reader of text can blame the word that it has just read.
 */
public final class Rules {
  static final int MAX_ARGUMENTS = 255;

  /** Stim's allowance for probabilities that were rounded when they were written. */
  private static final double MAX_SUM = 1.0000001;

  private Rules() {}

  public static boolean takesProbabilities(Gate gate) {
    return gate.measures() || gate.kind() == Kind.NOISE || gate.kind() == Kind.CORRELATED;
  }

  /** Whether its targets are Hermitian products such as X0*Z1. */
  public static boolean multiplies(Gate gate) {
    return gate == Gate.MPP || gate.kind() == Kind.PRODUCT_ROOT;
  }

  public static void requireArguments(Gate gate, double[] arguments) {
    switch (gate) {
      case I_ERROR, II_ERROR, DETECTOR, QUBIT_COORDS, SHIFT_COORDS ->
          requireCount(gate, arguments, 0, MAX_ARGUMENTS);
      case PAULI_CHANNEL_1 -> requireCount(gate, arguments, 3, 3);
      case PAULI_CHANNEL_2 -> requireCount(gate, arguments, 15, 15);
      case HERALDED_PAULI_CHANNEL_1 -> requireCount(gate, arguments, 4, 4);
      case HERALDED_ERASE, OBSERVABLE_INCLUDE -> requireCount(gate, arguments, 1, 1);
      default -> {
        int most = takesProbabilities(gate) ? 1 : 0;
        requireCount(gate, arguments, gate.measures() ? 0 : most, most);
      }
    }
    double sum = 0;
    for (double argument : arguments) {
      sum += argument;
      if (!Double.isFinite(argument)) {
        throw refusal("%s takes finite numbers, not %s.", gate, argument);
      }
      if (takesProbabilities(gate) && (argument < 0 || argument > 1)) {
        throw refusal("%s takes probabilities from 0 to 1, not %s.", gate, argument);
      }
    }
    if (takesProbabilities(gate) && sum > MAX_SUM) {
      throw refusal("%s's cases exclude each other, but their probabilities sum to %s.", gate, sum);
    }
    if (gate == Gate.OBSERVABLE_INCLUDE && (sum < 0 || sum > Target.MAX_VALUE || sum % 1 != 0)) {
      throw outOfRange("An observable's number", 0, StimSyntax.spelled(sum));
    }
  }

  /** Checks the target at an index, given the one before it. */
  public static void requireTarget(Gate gate, int index, int previous, int target) {
    if (target != Target.value(target) || gate.qubits() == 0) {
      requireForm(gate, index, target);
    }
    if (gate.qubits() == 2 && index % 2 == 1) {
      boolean qubits = Target.isQubit(previous) && Target.isQubit(target);
      if (qubits && Target.value(previous) == Target.value(target)) {
        throw refusal(
            "%s needs two different qubits, but a pair names qubit %d twice.",
            gate, Target.value(target));
      }
    }
  }

  public static void requireWholePairs(Gate gate, int targets) {
    if (gate.qubits() == 2 && targets % 2 != 0) {
      throw refusal("%s acts on pairs of qubits, but its targets number %,d.", gate, targets);
    }
  }

  public static void requireTimes(long times) {
    if (times < 1) {
      throw refusal("A block is repeated at least once, not %d times.", times);
    }
  }

  /** Returns the value, if a target can hold it. */
  public static int inRange(String what, int least, int value) {
    if (value < least || value > Target.MAX_VALUE) {
      throw outOfRange(what, least, value);
    }
    return value;
  }

  public static IllegalArgumentException outOfRange(String what, int least, Object value) {
    return refusal(
        "%s is a whole number from %d to %,d, not %s.", what, least, Target.MAX_VALUE, value);
  }

  static IllegalArgumentException refusal(String format, Object... values) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, values));
  }

  /** Refuses a target, and says what the gate takes. */
  static IllegalArgumentException wrongTarget(Gate gate, String found) {
    String wanted =
        switch (gate) {
          case MPP, SPP, SPP_DAG -> "products of Paulis such as X0*Z1";
          case CORRELATED_ERROR, ELSE_CORRELATED_ERROR -> "Paulis such as X0";
          case MPAD -> "the outcomes 0 and 1";
          case DETECTOR -> "outcomes such as rec[-1]";
          case OBSERVABLE_INCLUDE -> "outcomes such as rec[-1] and Paulis such as X0";
          case TICK, SHIFT_COORDS -> "no targets";
          case CX, CY -> "qubit numbers, or a bit such as rec[-1] as the first of a pair";
          case XCZ, YCZ -> "qubit numbers, or a bit such as rec[-1] as the second of a pair";
          case CZ -> "qubit numbers, or bits such as rec[-1]";
          default -> "qubit numbers with blanks between them";
        };
    return refusal("%s takes %s, but here is '%s'.", gate, wanted, found);
  }

  private static void requireForm(Gate gate, int index, int target) {
    boolean pauli = Target.letter(target) != 0;
    boolean fits =
        switch (gate.kind()) {
          case UNITARY -> !pauli && (Target.isQubit(target) || gate.feedback(1 - index % 2) != 0);
          case DETECTOR -> Target.isRecord(target);
          case OBSERVABLE -> pauli || Target.isRecord(target);
          case CORRELATED, PRODUCT_ROOT -> pauli;
          default ->
              switch (gate) {
                case MPP -> pauli;
                case MPAD -> target == 0 || target == 1;
                default -> gate.qubits() > 0 && !pauli && Target.isQubit(target);
              };
        };
    if (!fits) {
      throw wrongTarget(gate, Target.toString(target));
    }
    if (Target.isInverted(target) && !pauli && !gate.measures()) {
      throw refusal("'!' inverts an outcome, so it belongs before a measured qubit or a Pauli.");
    }
    if (Target.isJoined(target)
        && (index == 0 || !(multiplies(gate) || gate.kind() == Kind.CORRELATED))) {
      throw refusal("'*' belongs between two Paulis of MPP, SPP or a correlated error.");
    }
  }

  private static void requireCount(Gate gate, double[] arguments, int least, int most) {
    if (arguments.length < least || arguments.length > most) {
      String count =
          (least == most ? "" : "at most ") + most + (most == 1 ? " number" : " numbers");
      throw refusal(
          "%s takes %s in parentheses, but has %d.",
          gate, most == 0 ? "nothing" : count, arguments.length);
    }
  }
}
