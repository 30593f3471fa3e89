package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import io.kernelflux.files.internal.Source;
import io.kernelflux.stabilizer.internal.files.BinaryFile;
import io.kernelflux.stabilizer.internal.files.Content;
import io.kernelflux.stabilizer.internal.files.NoRows;
import io.kernelflux.stabilizer.internal.matrix.BitMatrix;
import io.kernelflux.stabilizer.internal.matrix.CheckMatrices;
import io.kernelflux.stabilizer.internal.text.PauliWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Reads and writes tableaux. Reading tells these formats apart by their content, also inside gzip:
 *
 * <ul>
 *   <li>Pauli text as QuantumClifford.jl and Stim spell it, dense ({@code -iX_Z}, {@code + XIZ}) or
 *       sparse ({@code X0*Z2}), one row a line or separated as in a list;
 *   <li>a check matrix {@code [X|Z]} as 0/1 text, Matrix Market, alist, NumPy's {@code .npy} or
 *       SciPy's {@code .npz}, whose rows all get the sign {@code +};
 *   <li>the {@linkplain TableauFormat#BINARY binary file}.
 * </ul>
 *
 * <p>Nothing runs until subscription; each subscription runs once, on {@link
 * Schedulers#boundedElastic()}.
 *
 * <p><strong>Cancellation:</strong> stops at the next buffer, and interrupts a blocked thread.
 *
 * <p><strong>Errors:</strong> signalled, not thrown: {@link FileFormatException} if the content is
 * not a tableau, is damaged or is too large; {@link UncheckedIOException} if a file or stream
 * fails. Both messages are fit to show to a user.
 */
public final class TableauFiles {
  private TableauFiles() {}

  /** Reads a file. At its peak this takes two to three times the memory of the result. */
  public static Mono<Tableau> read(Path file) {
    return read(file, ByteProgress.NONE);
  }

  public static Mono<Tableau> read(Path file, ByteProgress progress) {
    return FileIo.read(file, progress, tableauIn(Source.named(file.toString()), AlistOrder.AUTO));
  }

  /** Reads a file, which has this order if it is an alist. */
  public static Mono<Tableau> read(Path file, AlistOrder order) {
    return FileIo.read(file, ByteProgress.NONE, tableauIn(Source.named(file.toString()), order));
  }

  /**
   * Reads a stream to its end, and leaves it open.
   *
   * @param name what error messages call the stream
   */
  public static Mono<Tableau> read(InputStream in, String name) {
    return read(in, name, AlistOrder.AUTO);
  }

  /** Reads a stream, which has this order if it is an alist. */
  public static Mono<Tableau> read(InputStream in, String name, AlistOrder order) {
    return FileIo.read(in, name, tableauIn(Source.named(name), order));
  }

  /**
   * Reads a stream that is not trusted, where a few bytes could otherwise claim most of the heap.
   * The content, once inflated, and the {@linkplain Tableau#fromPacked packed} tableau may each
   * take up to {@code maxBytes}. More is a {@link FileFormatException}, before the memory is taken.
   */
  public static Mono<Tableau> read(InputStream in, String name, long maxBytes) {
    return FileIo.read(in, name, tableauIn(new Source(name, maxBytes), AlistOrder.AUTO));
  }

  /**
   * Reads a tableau, or else a {@link Circuit}, of which {@code run} then makes one. A circuit is
   * told by its first instructions, or by a name that ends in {@code .stim}.
   *
   * @param run called on a thread that may block
   */
  public static Mono<Tableau> readOrRun(
      Path file, ByteProgress progress, Function<? super Circuit, ? extends Mono<Tableau>> run) {
    return FileIo.read(file, progress, tableauOrCircuitIn(file.toString(), run))
        .flatMap(Function.identity());
  }

  /** The same from a stream, which is read once, to its end, and left open. */
  public static Mono<Tableau> readOrRun(
      InputStream in, String name, Function<? super Circuit, ? extends Mono<Tableau>> run) {
    return FileIo.read(in, name, tableauOrCircuitIn(name, run)).flatMap(Function.identity());
  }

  /**
   * Reads a CSS code: an X row for each row of {@code hx}, and then a Z row for each of {@code hz}.
   * Each file is a matrix in any of the formats, with a column for each qubit. The checks need not
   * commute, as those of a subsystem code do not.
   */
  public static Mono<Tableau> readCss(Path hx, Path hz) {
    return readCss(hx, hz, AlistOrder.AUTO);
  }

  /** Reads a CSS code, whose alists have this order. */
  public static Mono<Tableau> readCss(Path hx, Path hz, AlistOrder order) {
    return css(
        order,
        FileIo.read(hx, ByteProgress.NONE, checksIn(hx.toString())),
        FileIo.read(hz, ByteProgress.NONE, checksIn(hz.toString())));
  }

  /** Reads a CSS code from two streams, one after the other, and leaves them open. */
  public static Mono<Tableau> readCss(
      InputStream hx, String hxName, InputStream hz, String hzName) {
    return readCss(hx, hxName, hz, hzName, AlistOrder.AUTO);
  }

  /** Reads a CSS code from two streams, whose alists have this order. */
  public static Mono<Tableau> readCss(
      InputStream hx, String hxName, InputStream hz, String hzName, AlistOrder order) {
    return css(
        order,
        FileIo.read(hx, hxName, checksIn(hxName)),
        FileIo.read(hz, hzName, checksIn(hzName)));
  }

  /** Writes a file in the format that {@linkplain TableauFormat#forName its name} asks for. */
  public static Mono<Void> write(Tableau tableau, Path file) {
    return write(tableau, file, TableauFormat.forName(file));
  }

  /**
   * Writes a file, with gzip if its name ends in {@code .gz}.
   *
   * <p>The file is replaced only when the new one is whole, so an error or a cancel leaves it as it
   * was. It keeps its permissions, and symbolic links are followed. A target that cannot be
   * replaced, such as a FIFO or {@code /dev/stdout}, is written in place.
   *
   * <p>As text, a tableau with no rows is a comment that gives its width, so that it reads back.
   */
  public static Mono<Void> write(Tableau tableau, Path file, TableauFormat format) {
    return write(tableau, file, format, ByteProgress.NONE);
  }

  /** Writes a file and reports how far it has come. */
  public static Mono<Void> write(
      Tableau tableau, Path file, TableauFormat format, ByteProgress progress) {
    FileIo.Printer printer =
        tableau.rows() == 0 && format != TableauFormat.BINARY
            ? (out, meter) -> NoRows.write(tableau.qubits(), out)
            : printerOf(tableau, format);
    return FileIo.write(file, progress, printer);
  }

  /** Writes Pauli text to a stream, flushes it and leaves it open. */
  public static Mono<Void> write(Tableau tableau, OutputStream out) {
    return write(tableau, out, TableauFormat.PAULI);
  }

  /** Writes to a stream, flushes it and leaves it open. */
  public static Mono<Void> write(Tableau tableau, OutputStream out, TableauFormat format) {
    return FileIo.write(out, ByteProgress.NONE, printerOf(tableau, format));
  }

  private static FileIo.Parser<Tableau> tableauIn(Source source, AlistOrder order) {
    return in -> tableauOf(Content.of(in, source), order);
  }

  private static Tableau tableauOf(Content content, AlistOrder order) throws IOException {
    Content.Rows rows = content.readTableau(order);
    return new Tableau(rows.packed(), History.UNKNOWN, rows.mayBeHalfACode(), "");
  }

  private static FileIo.Parser<Mono<Tableau>> tableauOrCircuitIn(
      String name, Function<? super Circuit, ? extends Mono<Tableau>> run) {
    return in -> {
      Content content = Content.of(in, Source.named(name));
      return content.isCircuit()
          ? Mono.just(Circuit.parse(content.stream(), name)).flatMap(run)
          : Mono.just(tableauOf(content, AlistOrder.AUTO));
    };
  }

  private static FileIo.Parser<BitMatrix> checksIn(String name) {
    return in -> Content.of(in, Source.named(name)).readChecks();
  }

  private static Mono<Tableau> css(AlistOrder order, Mono<BitMatrix> hx, Mono<BitMatrix> hz) {
    return hx.flatMap(x -> hz.map(z -> new Tableau(CheckMatrices.fromCss(x, z, order))));
  }

  private static FileIo.Printer printerOf(Tableau tableau, TableauFormat format) {
    return switch (format) {
      case PAULI ->
          (out, meter) -> PauliWriter.write(tableau.packed(), commented(tableau, out), meter);
      case CHECK_MATRIX ->
          (out, meter) -> CheckMatrices.write(tableau.packed(), commented(tableau, out), meter);
      case BINARY -> (out, meter) -> BinaryFile.write(tableau.packed(), out, meter);
    };
  }

  private static OutputStream commented(Tableau tableau, OutputStream out) throws IOException {
    for (String line : tableau.comment().lines().toList()) {
      out.write(("# " + line + "\n").getBytes(UTF_8));
    }
    return out;
  }
}
