package io.kernelflux.stabilizer;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import io.kernelflux.stabilizer.internal.circuit.Assembler;
import io.kernelflux.stabilizer.internal.circuit.Instructions;
import io.kernelflux.stabilizer.internal.circuit.Rewriting;
import io.kernelflux.stabilizer.internal.circuit.Rules;
import io.kernelflux.stabilizer.internal.circuit.StimReader;
import io.kernelflux.stabilizer.internal.circuit.StimWriter;
import io.kernelflux.stabilizer.internal.simulation.Program;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * An immutable circuit in the language of Stim 1.15: Clifford gates, measurements, resets, noise,
 * feedback, detectors and observables. It is tied to no device and to no tableau.
 *
 * <pre>{@code
 * Circuit bell = Circuit.parse("H 0\nCX 0 1");
 * Circuit same = Circuit.builder().append(Gate.H, 0).append(Gate.CX, 0, 1).build();
 * }</pre>
 *
 * <p>A repeated block is stored once. Neighbours that differ only in their targets are joined.
 *
 * <p><strong>Limits:</strong> qubit numbers below 2<sup>24</sup>, 2<sup>27</sup> targets as
 * written, and blocks nested 1,000 deep. As run, with repeats, 2<sup>34</sup> targets, of which
 * 2<sup>30</sup> measure or reset, and 2<sup>30</sup> detectors.
 */
public final class Circuit {
  private final Instructions instructions;
  private volatile @Nullable Program program;

  private Circuit(Instructions instructions) {
    this.instructions = instructions;
  }

  /** Returns a builder of an empty circuit. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the circuit of one {@linkplain Builder#append(Gate, int...) instruction}. */
  public static Circuit of(Gate gate, int... targets) {
    return builder().append(gate, targets).build();
  }

  /**
   * Reads Stim's text.
   *
   * @throws FileFormatException if the text is not a circuit, or is too large
   */
  public static Circuit parse(String text) {
    return new Circuit(StimReader.parse(text));
  }

  /** Reads a {@code .stim} file; see {@link #read(Path, ByteProgress)}. */
  public static Mono<Circuit> read(Path file) {
    return read(file, ByteProgress.NONE);
  }

  /**
   * Reads a {@code .stim} file at each subscription, on the bounded elastic scheduler. Gzip and
   * byte-order marks are recognized.
   *
   * <p><strong>Cancellation:</strong> stops at the next buffer.
   *
   * <p><strong>Errors:</strong> {@link FileFormatException} if the text is not a circuit, or is too
   * large; {@link UncheckedIOException} if the file cannot be read.
   */
  public static Mono<Circuit> read(Path file, ByteProgress progress) {
    return FileIo.read(file, progress, in -> parse(in, file.toString()));
  }

  /**
   * Reads a stream to its end, and leaves it open.
   *
   * @param name what error messages call the stream
   */
  public static Mono<Circuit> read(InputStream in, String name) {
    return FileIo.read(in, name, text -> parse(text, name));
  }

  /** Returns the highest qubit number plus 1, or 0 if it names no qubit. */
  public int qubits() {
    return instructions.qubits();
  }

  /** Returns how many outcomes a run records. */
  public int measurements() {
    return instructions.measurements();
  }

  /** Returns how many detectors a run has. */
  public int detectors() {
    return instructions.detectors();
  }

  /** Returns the highest number of an observable plus 1, or 0 if it has none. */
  public int observables() {
    return instructions.observables();
  }

  /** Returns whether it has no measurement, reset, noise or feedback, and so needs no seed. */
  public boolean isUnitary() {
    return instructions.isUnitary();
  }

  /** Returns its instructions in written order, with blocks kept. The list cannot be changed. */
  public List<Instruction> instructions() {
    return instructions.list();
  }

  /** Returns it with no noise, on as many qubits. Each herald becomes an outcome of 0. */
  public Circuit withoutNoise() {
    return instructions.noisy() ? new Circuit(Rewriting.withoutNoise(instructions)) : this;
  }

  /**
   * Returns it with a Pauli gate in place of each gate that a set sweep bit controls, and without
   * those of the other sweep bits. A circuit that is run as it stands has no sweep bit set.
   */
  public Circuit withSweep(BitSet bits) {
    return new Circuit(Rewriting.withSweep(instructions, bits));
  }

  /**
   * Checks that it can stand alone. A part of a circuit may refer to outcomes before its own first.
   *
   * @throws IllegalArgumentException if a {@code rec[-k]} reaches that far, with its line
   */
  public void requireRecords() {
    instructions.requireRecords(EnumSet.allOf(Gate.Kind.class));
  }

  /** Blocks until it has read the stream, which is inflated already. */
  static Circuit parse(InputStream in, String name) throws IOException {
    return new Circuit(StimReader.read(in, name));
  }

  Instructions counted() {
    return instructions;
  }

  /** Compiled at the first run. Two threads that race here compile equal programs. */
  Program program() {
    Program compiled = program;
    if (compiled == null) {
      compiled = Program.compile(instructions);
      program = compiled;
    }
    return compiled;
  }

  /** Compares instruction by instruction, so two circuits with the same effect may differ. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Circuit that && instructions().equals(that.instructions());
  }

  @Override
  public int hashCode() {
    return instructions().hashCode();
  }

  /** Returns the circuit as text that Stim and {@link #parse} read. */
  @Override
  public String toString() {
    return StimWriter.write(instructions());
  }

  /**
   * Collects a circuit's instructions in order. Not safe for several threads. Beyond the limits of
   * {@link Circuit}, a method throws {@link IllegalArgumentException} and adds nothing.
   */
  public static final class Builder {
    private final Assembler assembler = new Assembler();

    private Builder() {}

    /**
     * Adds a gate on each target in turn, or a two-qubit gate on each pair of targets in turn.
     *
     * @param targets qubits, or what {@link Target} makes
     * @throws IllegalArgumentException if the gate takes no such targets, or needs arguments
     */
    public Builder append(Gate gate, int... targets) {
      return append(new Operation(gate, new double[0], targets));
    }

    /** Adds an instruction, such as an {@link Operation} with a probability. */
    public Builder append(Instruction instruction) {
      assembler.addAll(List.of(instruction));
      return this;
    }

    /** Adds all of another circuit. */
    public Builder append(Circuit circuit) {
      assembler.addAll(circuit.instructions());
      return this;
    }

    /** Adds a block that runs {@code body} this many times, at least once. */
    public Builder repeat(long times, Circuit body) {
      Rules.requireTimes(times);
      return times == 1 || body.instructions().isEmpty()
          ? append(body)
          : append(new Repeat(times, body.instructions(), ""));
    }

    /** Returns the circuit so far. The builder can go on. */
    public Circuit build() {
      return new Circuit(assembler.build(""));
    }
  }
}
