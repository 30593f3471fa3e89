package io.kernelflux.qec.internal.frames;

import io.kernelflux.Device;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Target;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

/** One noiseless run's outcomes. Any run will do, since the frames randomize what is random. */
public final class ReferenceShot {
  private ReferenceShot() {}

  public static Mono<BitSet> of(Circuit circuit, Device device) {
    if (circuit.measurements() == 0) {
      return Mono.just(new BitSet());
    }
    return Stabilizers.on(device)
        .run(compacted(circuit.withoutNoise()), 0)
        .map(result -> result.measurements().toBitSet());
  }

  /**
   * A tableau grows with the square of the highest qubit's number, so the qubits are numbered anew
   * if most numbers are unused. Otherwise the circuit stays, and an error can name its lines.
   */
  private static Circuit compacted(Circuit circuit) {
    Map<Integer, Integer> numbers = new HashMap<>();
    Circuit dense = renumbered(circuit.instructions(), numbers);
    return 2 * numbers.size() < circuit.qubits() ? dense : circuit;
  }

  private static Circuit renumbered(List<Instruction> block, Map<Integer, Integer> numbers) {
    Circuit.Builder dense = Circuit.builder();
    for (Instruction instruction : block) {
      if (instruction instanceof Repeat repeat) {
        dense.repeat(repeat.times(), renumbered(repeat.body(), numbers));
      } else if (instruction instanceof Operation operation) {
        int[] targets = operation.targets();
        for (int at = 0; at < targets.length; at++) {
          if (Target.isQubit(targets[at]) && operation.gate() != Gate.MPAD) {
            int qubit = Target.value(targets[at]);
            targets[at] += numbers.computeIfAbsent(qubit, unseen -> numbers.size()) - qubit;
          }
        }
        dense.append(new Operation(operation.gate(), operation.arguments(), targets));
      }
    }
    return dense.build();
  }
}
