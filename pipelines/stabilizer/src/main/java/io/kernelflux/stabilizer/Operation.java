package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.circuit.Letters;
import io.kernelflux.stabilizer.internal.circuit.Rules;
import io.kernelflux.stabilizer.internal.circuit.StimWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Gate} with its arguments and {@linkplain Target targets}: one line of Stim's text.
 * Immutable, and always valid. The gate acts on each target, pair or product in turn, so a qubit
 * may come up again.
 */
public final class Operation implements Instruction {
  /** The letters in the order of a channel's arguments: I, X, Y, Z. */
  private static final int[] ALPHABET = {0, Letters.X, Letters.Y, Letters.Z};

  private static final double[] NO_ARGUMENTS = {};

  private final Gate gate;
  private final double[] arguments;
  private final int[] targets;
  private final String tag;
  private final long line;

  /**
   * Makes an operation with no tag. The arguments are the numbers in Stim's parentheses.
   *
   * @throws IllegalArgumentException if the gate takes no such arguments or targets
   */
  public Operation(Gate gate, double[] arguments, int... targets) {
    this(gate, arguments, targets, "", 0);
  }

  /** Like {@link #Operation(Gate, double[], int...)}, with a tag and the line that it came from. */
  public Operation(Gate gate, double[] arguments, int[] targets, String tag, long line) {
    this.gate = gate;
    this.arguments = arguments.length == 0 ? NO_ARGUMENTS : arguments.clone();
    this.targets = targets.clone();
    this.tag = tag;
    this.line = line;
    Rules.requireArguments(gate, this.arguments);
    for (int at = 0; at < size(); at++) {
      if (!Target.isWellFormed(target(at))) {
        throw Rules.outOfRange("A qubit's number", 0, target(at));
      }
      Rules.requireTarget(gate, at, at == 0 ? 0 : target(at - 1), target(at));
    }
    Rules.requireWholePairs(gate, size());
    if (Rules.multiplies(gate) && !products().stream().allMatch(PauliProduct::isHermitian)) {
      throw new IllegalArgumentException(
          gate + " needs Hermitian products, but one has a factor of i, as X0*Z0 has.");
    }
  }

  /** Returns what it does. */
  public Gate gate() {
    return gate;
  }

  /** Returns a copy of the numbers in its parentheses: probabilities, coordinates or an index. */
  public double[] arguments() {
    return arguments.clone();
  }

  /** Returns the probability of an error or of a wrong outcome, for a gate with one; else 0. */
  public double probability() {
    return arguments.length == 1 && Rules.takesProbabilities(gate) ? arguments[0] : 0;
  }

  /** Returns the number of targets. */
  public int size() {
    return targets.length;
  }

  /** Returns one target, counting from 0. */
  public int target(int index) {
    return targets[index];
  }

  /** Returns a copy of the targets. */
  public int[] targets() {
    return targets.clone();
  }

  @Override
  public String tag() {
    return tag;
  }

  /** Returns the line of the text on which it began, or 0. Equality ignores it. */
  public long line() {
    return line;
  }

  /** Returns how many outcomes it records, heralds included. */
  public int measurements() {
    if (gate == Gate.MPP) {
      return (int) Arrays.stream(targets).filter(target -> !Target.isJoined(target)).count();
    }
    return gate.measures() ? size() / Math.max(1, gate.qubits()) : 0;
  }

  /**
   * Returns the probability of each letter or pair of letters, numbered as in {@link Gate}. At most
   * one of them happens to a qubit or pair. That of the identity is 0, unless it fires a herald.
   *
   * @throws IllegalStateException unless the gate's kind is {@code NOISE} or {@code HERALDED}
   */
  public double[] channel() {
    double[] channel = new double[1 << (2 * gate.qubits())];
    switch (gate) {
      case I_ERROR, II_ERROR -> {}
      case X_ERROR -> channel[Letters.X] = probability();
      case Y_ERROR -> channel[Letters.Y] = probability();
      case Z_ERROR -> channel[Letters.Z] = probability();
      case DEPOLARIZE1, DEPOLARIZE2 ->
          Arrays.fill(channel, 1, channel.length, probability() / (channel.length - 1));
      case HERALDED_ERASE -> Arrays.fill(channel, probability() / channel.length);
      case PAULI_CHANNEL_1, PAULI_CHANNEL_2, HERALDED_PAULI_CHANNEL_1 -> {
        int skipped = channel.length - arguments.length;
        for (int at = skipped; at < channel.length; at++) {
          int letters =
              gate.qubits() == 1 ? ALPHABET[at] : ALPHABET[at / 4] | ALPHABET[at % 4] << 2;
          channel[letters] = arguments[at - skipped];
        }
      }
      default -> throw new IllegalStateException(gate + " is no channel on one or two qubits.");
    }
    return channel;
  }

  /**
   * Returns what it measures, resets or takes the root of, in order. {@code MPAD} measures plus or
   * minus the identity. A correlated error has one product, and so has an observable.
   *
   * @throws IllegalStateException if the gate is of another kind
   */
  public List<PauliProduct> products() {
    return switch (gate.kind()) {
      case CORRELATED, OBSERVABLE -> List.of(new PauliProduct(gate, targets, 0, size()));
      case COLLAPSE, PRODUCT_MEASUREMENT, PRODUCT_ROOT -> {
        List<PauliProduct> products = new ArrayList<>();
        for (int from = 0, to; from < size(); from = to) {
          to = from + Math.max(1, gate.qubits());
          while (to < size() && Target.isJoined(targets[to])) {
            to++;
          }
          products.add(new PauliProduct(gate, targets, from, to));
        }
        yield products;
      }
      default -> throw new IllegalStateException(gate + " acts on no products of Paulis.");
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Operation that
        && gate == that.gate
        && Arrays.equals(arguments, that.arguments)
        && Arrays.equals(targets, that.targets)
        && tag.equals(that.tag);
  }

  @Override
  public int hashCode() {
    return Objects.hash(gate.name(), Arrays.hashCode(arguments), Arrays.hashCode(targets), tag);
  }

  /** Returns its line of Stim's text. */
  @Override
  public String toString() {
    return StimWriter.write(List.of(this));
  }
}
