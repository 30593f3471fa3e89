package io.kernelflux.stabilizer;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import io.kernelflux.stabilizer.internal.circuit.Assembler;
import io.kernelflux.stabilizer.internal.circuit.Instructions;
import io.kernelflux.stabilizer.internal.circuit.StimReader;
import io.kernelflux.stabilizer.internal.circuit.StimWriter;
import io.kernelflux.stabilizer.internal.simulation.Program;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * An immutable Clifford circuit, with one-qubit measurements and resets. It is tied to no device
 * and to no tableau.
 *
 * <pre>{@code
 * Circuit bell = Circuit.parse("H 0\nCX 0 1");
 * Circuit same = Circuit.builder().append(Gate.H, 0).append(Gate.CX, 0, 1).build();
 * }</pre>
 *
 * <p>Its text is Stim's, without noise, feedback or operations on products of Paulis. Detectors,
 * observables, coordinates and ticks are read and ignored. A repeated block is stored once.
 *
 * <p><strong>Limits:</strong> qubit numbers below 2<sup>24</sup>, 2<sup>27</sup> targets as
 * written, and blocks nested 1,000 deep. As run, with repeats, 2<sup>34</sup> targets, of which
 * 2<sup>30</sup> measure or reset.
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
   * @throws FileFormatException if the text is not a circuit of this kind, or is too large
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
   * <p><strong>Errors:</strong> {@link FileFormatException} if the text is not a circuit of this
   * kind, or is too large; {@link UncheckedIOException} if the file cannot be read.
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

  /** Returns whether it neither measures nor resets, and so needs no seed. */
  public boolean isUnitary() {
    return instructions.collapses() == 0;
  }

  /** Blocks until it has read the stream, which is inflated already. */
  static Circuit parse(InputStream in, String name) throws IOException {
    return new Circuit(StimReader.read(in, name));
  }

  Instructions instructions() {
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

  /** Compares gate by gate, so two circuits with the same effect may differ. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Circuit that && instructions.equals(that.instructions);
  }

  @Override
  public int hashCode() {
    return instructions.hashCode();
  }

  /** Returns the circuit as text that Stim and {@link #parse} read. */
  @Override
  public String toString() {
    return StimWriter.write(instructions);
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
     * @throws IllegalArgumentException if a target is negative, or a two-qubit gate is given an odd
     *     number of targets or the same qubit twice in a pair
     */
    public Builder append(Gate gate, int... targets) {
      assembler.addAll(gate, targets);
      return this;
    }

    /** Adds all of another circuit. */
    public Builder append(Circuit circuit) {
      return repeat(1, circuit);
    }

    /** Adds a block that runs {@code body} this many times, at least once. */
    public Builder repeat(long times, Circuit body) {
      assembler.repeat(times, body.instructions);
      return this;
    }

    /** Returns the circuit so far. The builder can go on. */
    public Circuit build() {
      return new Circuit(assembler.build("The circuit"));
    }
  }
}
