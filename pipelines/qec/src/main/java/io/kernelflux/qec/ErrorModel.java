package io.kernelflux.qec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.Decoding;
import io.kernelflux.files.FileIo;
import io.kernelflux.qec.internal.derivation.Derivation;
import io.kernelflux.qec.internal.model.Assembler;
import io.kernelflux.qec.internal.model.Block;
import io.kernelflux.qec.internal.model.DemReader;
import io.kernelflux.qec.internal.model.DemWriter;
import io.kernelflux.qec.internal.model.Unrolled;
import io.kernelflux.stabilizer.Circuit;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * An immutable detector error model: independent errors, each with its probability and the
 * detectors and observables that it flips. Its text is that of Stim's {@code .dem} files.
 *
 * <pre>{@code
 * ErrorModel model = ErrorModel.parse("error(0.1) D0 L0\nerror(0.1) D0 D1");
 * ErrorModel same = ErrorModel.builder().error(0.1, 0, observable(0)).error(0.1, 0, 1).build();
 * }</pre>
 *
 * <p><strong>Limits:</strong> 2<sup>30</sup> detectors, 2<sup>20</sup> observables, 255 coordinates
 * and blocks nested 100 deep. A repeated block is stored once.
 */
public final class ErrorModel {
  /** The target {@code ^}, which suggests how an error splits into simpler ones. */
  public static final int SEPARATOR = Block.SEPARATOR;

  /** How much of a text tells a model from a circuit. */
  private static final int HEAD_BYTES = 1 << 16;

  private final Block block;

  private ErrorModel(Block block) {
    this.block = block;
  }

  /** An error, with the detectors and the observables that it flips, each in rising order. */
  public record Mechanism(double probability, List<Integer> detectors, List<Integer> observables) {}

  /** Returns a builder of an empty model. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the target that stands for an observable. A detector's target is its index. */
  public static int observable(int index) {
    return Block.OBSERVABLE + Objects.checkIndex(index, Block.OBSERVABLE);
  }

  /**
   * Derives a circuit's exact model: each of its errors, with the detectors and observables that it
   * flips. Errors with equal symptoms are merged, and blocks stay folded once their passes recur.
   * The call computes on the caller's thread, and an interrupt ends it with a {@link
   * java.util.concurrent.CancellationException}.
   *
   * @throws IllegalArgumentException if a detector or an observable is not deterministic, or a
   *     channel needs {@link #approximating}
   */
  public static ErrorModel of(Circuit circuit) {
    return approximating(
        circuit,
        reason -> {
          throw new IllegalArgumentException(reason + " Use ErrorModel.approximating.");
        });
  }

  /**
   * Like {@link #of}, but takes the cases of any channel as independent errors where it has no
   * exact ones, as Stim's {@code approximate_disjoint_errors} does. That is wrong by about the
   * square of their probabilities.
   *
   * @param notice if that was needed, is given one sentence that names the first such channel
   */
  public static ErrorModel approximating(Circuit circuit, Consumer<String> notice) {
    return Derivation.of(circuit, notice);
  }

  /**
   * Returns the model of a check matrix, whose columns are the errors. A row is the list of its
   * columns that hold a 1.
   *
   * @param checks a row for each detector
   * @param logicals a row for each observable. With the identity matrix, a decoder predicts the
   *     errors themselves.
   * @param priors each column's probability
   * @throws IllegalArgumentException if a row names a column that has no prior, or a prior is not a
   *     probability
   */
  public static ErrorModel ofChecks(int[][] checks, int[][] logicals, double[] priors) {
    IntStream.Builder[] columns = new IntStream.Builder[priors.length];
    Arrays.setAll(columns, column -> IntStream.builder());
    for (int row = 0; row < checks.length + logicals.length; row++) {
      boolean isCheck = row < checks.length;
      int index = isCheck ? row : row - checks.length;
      for (int column : isCheck ? checks[index] : logicals[index]) {
        if (column < 0 || column >= priors.length) {
          throw new IllegalArgumentException(
              "Row %s of the %s names column %s, but there are %s priors."
                  .formatted(index, isCheck ? "checks" : "logicals", column, priors.length));
        }
        columns[column].add(isCheck ? index : observable(index));
      }
    }
    Builder model = builder();
    for (int column = 0; column < priors.length; column++) {
      model.error(priors[column], columns[column].build().toArray());
    }
    model.assembler.widenTo(checks.length, logicals.length);
    return model.build();
  }

  /**
   * Reads Stim's text.
   *
   * @throws FileFormatException if the text is not a model, or is too large
   */
  public static ErrorModel parse(String text) {
    try {
      return parse(new ByteArrayInputStream(text.getBytes(UTF_8)), "text");
    } catch (IOException e) {
      throw new AssertionError("A string cannot fail to be read", e);
    }
  }

  /**
   * Reads a {@code .dem} file at each subscription, on the bounded elastic scheduler. Gzip and
   * byte-order marks are recognized.
   *
   * <p><strong>Cancellation:</strong> stops at the next buffer.
   *
   * <p><strong>Errors:</strong> {@link FileFormatException} if the text is not a model, or is too
   * large; {@link UncheckedIOException} if the file cannot be read.
   */
  public static Mono<ErrorModel> read(Path file) {
    return FileIo.read(file, ByteProgress.NONE, in -> parse(in, file.toString()));
  }

  /**
   * Reads a stream to its end, and leaves it open.
   *
   * @param name what error messages call the stream
   */
  public static Mono<ErrorModel> read(InputStream in, String name) {
    return FileIo.read(in, name, text -> parse(text, name));
  }

  /**
   * Like {@link #read(Path)}, but if the file holds a circuit, gives its model as {@link
   * #approximating} does. The text decides, and not the file's name.
   */
  public static Mono<ErrorModel> readOrDerive(Path file, Consumer<String> notice) {
    return FileIo.read(file, ByteProgress.NONE, in -> parseOrDerive(in, file.toString(), notice));
  }

  /** Like {@link #readOrDerive(Path, Consumer)}, for a stream, which stays open. */
  public static Mono<ErrorModel> readOrDerive(
      InputStream in, String name, Consumer<String> notice) {
    return FileIo.read(in, name, text -> parseOrDerive(text, name, notice));
  }

  /** Writes a {@code .dem} file whole or not at all, with gzip if its name ends in {@code .gz}. */
  public Mono<Void> write(Path file) {
    return FileIo.write(file, ByteProgress.NONE, this::print);
  }

  /** Writes the text, flushes the stream and leaves it open. */
  public Mono<Void> write(OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, this::print);
  }

  /** Returns the highest detector's index plus 1, with shifts and repeats. */
  public int detectors() {
    return block.totals().detectors();
  }

  /** Returns the highest observable's index plus 1. */
  public int observables() {
    return block.totals().observables();
  }

  /** Returns the number of errors, with repeats. */
  public long errors() {
    return block.totals().errors();
  }

  /**
   * Returns the same distribution without repeats, shifts or separators. Errors with equal symptoms
   * become one, in the order of their symptoms, and lose their tags. Those that flip nothing or
   * never happen are left out. The call computes on the caller's thread.
   *
   * @throws IllegalArgumentException if the result might not fit the heap
   */
  public ErrorModel merged() {
    return new ErrorModel(new Unrolled(block).toBlock());
  }

  /** Returns the errors of {@link #merged}. */
  public List<Mechanism> mechanisms() {
    return new Unrolled(block)
        .errors().entrySet().stream()
            .map(error -> mechanism(error.getValue(), error.getKey()))
            .toList();
  }

  Block block() {
    return block;
  }

  /** Compares instruction by instruction, so two models of one distribution may differ. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ErrorModel that && block.equals(that.block);
  }

  @Override
  public int hashCode() {
    return block.hashCode();
  }

  /** Returns the model as text that Stim and {@link #parse} read. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    DemWriter.write(block, text::append);
    return text.toString();
  }

  private static ErrorModel parse(InputStream in, String name) throws IOException {
    return new ErrorModel(new DemReader(Decoding.utf8(in), name).read());
  }

  private static ErrorModel parseOrDerive(InputStream in, String name, Consumer<String> notice)
      throws IOException {
    PushbackInputStream text = new PushbackInputStream(Decoding.utf8(in), HEAD_BYTES);
    byte[] head = text.readNBytes(HEAD_BYTES);
    text.unread(head);
    return DemReader.looksLikeModel(new String(head, UTF_8))
        ? parse(text, name)
        : approximating(requireNonNull(Circuit.read(text, name).block()), notice);
  }

  private void print(OutputStream out, ByteProgress meter) throws IOException {
    OutputStream buffered = new BufferedOutputStream(out);
    long[] written = {0};
    DemWriter.write(
        block,
        line -> {
          byte[] bytes = line.getBytes(UTF_8);
          buffered.write(bytes);
          written[0] += bytes.length;
          meter.update(written[0], -1);
        });
    buffered.flush();
  }

  private static Mechanism mechanism(double probability, int[] symptoms) {
    return new Mechanism(
        probability,
        Arrays.stream(Unrolled.detectorsIn(symptoms)).boxed().toList(),
        Arrays.stream(Unrolled.observablesIn(symptoms)).boxed().toList());
  }

  /**
   * Collects a model's instructions in order. Not safe for several threads. Beyond the rules and
   * limits of {@link ErrorModel}, a method throws {@link IllegalArgumentException}.
   */
  public static final class Builder {
    private final Assembler assembler = new Assembler();

    private Builder() {}

    /**
     * Adds an error.
     *
     * @param targets detectors, counted from the shifts so far; {@linkplain ErrorModel#observable
     *     observables}; and {@link #SEPARATOR} between them
     */
    public Builder error(double probability, int... targets) {
      return error(probability, targets, 0, targets.length);
    }

    /** Adds an error whose targets are a range of an array. */
    public Builder error(double probability, int[] targets, int from, int to) {
      assembler.error(probability, targets, from, to);
      return this;
    }

    /** Declares a detector. It and its coordinates are counted from the shifts so far. */
    public Builder detector(int index, double... coordinates) {
      assembler.detector(index, coordinates);
      return this;
    }

    /** Declares an observable, which then counts even if no error flips it. */
    public Builder observable(int index) {
      assembler.observable(index);
      return this;
    }

    /** Adds to the indices and the coordinates of all later detectors. */
    public Builder shift(int detectors, double... coordinates) {
      assembler.shift(detectors, coordinates);
      return this;
    }

    /** Tags the next instruction. A tag changes nothing, and is kept for other programs. */
    public Builder tag(String tag) {
      assembler.tag(tag);
      return this;
    }

    /** Adds a block that runs {@code body} this many times. */
    public Builder repeat(long times, ErrorModel body) {
      assembler.repeat(times, body.block);
      return this;
    }

    /** Adds all of another model. */
    public Builder append(ErrorModel model) {
      assembler.append(model.block);
      return this;
    }

    /** Returns the model so far. The builder can go on. */
    public ErrorModel build() {
      return new ErrorModel(assembler.build());
    }
  }
}
