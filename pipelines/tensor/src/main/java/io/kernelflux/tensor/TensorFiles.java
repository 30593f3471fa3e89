package io.kernelflux.tensor;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import io.kernelflux.tensor.BlockMatrix.Factors;
import io.kernelflux.tensor.internal.io.CaseFields;
import io.kernelflux.tensor.internal.io.DenseFile;
import io.kernelflux.tensor.internal.io.JsonInput;
import io.kernelflux.tensor.internal.io.JsonOutput.Fields;
import io.kernelflux.tensor.internal.io.NumberArrays;
import io.kernelflux.tensor.internal.io.Output;
import io.kernelflux.tensor.internal.io.RequestFields;
import io.kernelflux.tensor.internal.io.TensorArchive;
import io.kernelflux.tensor.internal.io.TensorArchive.Contents;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import reactor.core.publisher.Mono;

/**
 * Reads and writes tensors as JSON or as NumPy archives, and reads operations. Reading goes by the
 * content, and recognizes gzip and byte-order marks. A file that is written is replaced only when
 * it is whole. Streams are left open.
 *
 * <p>Nothing runs until subscription; each subscription runs once, on a thread that may block.
 *
 * <p><strong>Cancellation:</strong> stops at the next buffer.
 *
 * <p><strong>Errors:</strong> signalled, not thrown: {@link FileFormatException} if the content is
 * wrong or too large; {@link UncheckedIOException} if a file or stream fails; {@link
 * IllegalArgumentException} if a name ends in {@code .npy} or {@code .npz} and the result has no
 * such form.
 */
public final class TensorFiles {
  private TensorFiles() {}

  /**
   * Reads a tensor. JSON takes twice the memory of its data while it is read.
   *
   * @param custom rules of your own that its symmetry may name
   */
  public static Mono<SymmetricTensor> read(Path file, FusionRules... custom) {
    return read(file, ByteProgress.NONE, custom);
  }

  /** Reads a tensor and reports how far it has come. */
  public static Mono<SymmetricTensor> read(
      Path file, ByteProgress progress, FusionRules... custom) {
    return FileIo.read(file, progress, tensorParser(file.toString(), custom));
  }

  /** Reads a tensor from a stream, which error messages call by this name. */
  public static Mono<SymmetricTensor> read(InputStream in, String name, FusionRules... custom) {
    return FileIo.read(in, name, tensorParser(name, custom));
  }

  /** Reads a NumPy array of numbers, or JSON as {@link #write(DenseArray, Path)} writes it. */
  public static Mono<DenseArray> readDense(Path file, ByteProgress progress) {
    return FileIo.read(file, progress, denseParser(file.toString()));
  }

  /** Reads a dense array from a stream, which error messages call by this name. */
  public static Mono<DenseArray> readDense(InputStream in, String name) {
    return FileIo.read(in, name, denseParser(name));
  }

  /** Reads an operation that gives a tensor. Its lists are checked when it meets its operands. */
  public static Mono<TensorOp> readOperation(Path file) {
    return readJson(file, RequestFields::readOperation);
  }

  /** Reads an operation from a stream, which error messages call by this name. */
  public static Mono<TensorOp> readOperation(InputStream in, String name) {
    return readJson(in, name, RequestFields::readOperation);
  }

  /** Reads an operation file of any kind, also one whose result is not a tensor. */
  public static Mono<TensorRequest> readRequest(Path file) {
    return readJson(file, RequestFields::read);
  }

  public static Mono<TensorRequest> readRequest(InputStream in, String name) {
    return readJson(in, name, RequestFields::read);
  }

  /** Reads the cases of {@code kernelflux bench tensor}. */
  public static Mono<List<TensorCase>> readCases(Path file) {
    return readJson(file, CaseFields::readAll);
  }

  public static Mono<List<TensorCase>> readCases(InputStream in, String name) {
    return readJson(in, name, CaseFields::readAll);
  }

  /**
   * Writes a NumPy archive if the name ends in {@code .npz}, else JSON, gzipped for {@code .gz}.
   */
  public static Mono<Void> write(SymmetricTensor tensor, Path file) {
    return write(tensor, file, ByteProgress.NONE);
  }

  /** Writes a tensor and reports how far it has come. For JSON that is counted in elements. */
  public static Mono<Void> write(SymmetricTensor tensor, Path file, ByteProgress progress) {
    return writeFile(
        Output.TENSOR,
        file,
        progress,
        Output.isForNumPy(file)
            ? (out, meter) -> TensorArchive.write(tensor.space(), tensor.numbers, out, meter)
            : json(tensor));
  }

  /** Writes JSON. */
  public static Mono<Void> write(SymmetricTensor tensor, OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, json(tensor));
  }

  /** Writes a NumPy array if the name ends in {@code .npy}, and else JSON. */
  public static Mono<Void> write(DenseArray array, Path file) {
    return writeFile(
        Output.DENSE,
        file,
        ByteProgress.NONE,
        Output.isForNumPy(file)
            ? (out, meter) -> NumberArrays.write(array.shape(), array.numbers, out, meter)
            : json(array));
  }

  /** Writes JSON. */
  public static Mono<Void> write(DenseArray array, OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, json(array));
  }

  /**
   * Writes JSON with each factor under its name, and {@code error} for an SVD or if it is not 0.
   */
  public static Mono<Void> write(Factors<SymmetricTensor> factors, Path file) {
    return writeFile(Output.FACTORS, file, ByteProgress.NONE, json(factors));
  }

  public static Mono<Void> write(Factors<SymmetricTensor> factors, OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, json(factors));
  }

  /** Throws what writing factors to a file of this name would signal, so before any work. */
  public static void requireSuitsFactors(Path file) {
    Output.FACTORS.requireSuits(file);
  }

  /** Writes {@link TensorSpace#subblocks} as JSON. */
  public static Mono<Void> writeLayout(TensorSpace space, Path file) {
    return writeFile(Output.LAYOUT, file, ByteProgress.NONE, layout(space));
  }

  public static Mono<Void> writeLayout(TensorSpace space, OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, layout(space));
  }

  /** Writes JSON with an inner product, as {@code [re, im]} if {@code complex}, and a norm. */
  public static Mono<Void> writeInner(
      Complex inner, boolean complex, double norm, OutputStream out) {
    Object product = complex ? List.of(inner.re(), inner.im()) : inner.re();
    return FileIo.write(
        out, ByteProgress.NONE, new Fields().add("inner", product).add("norm", norm));
  }

  private static <T> Mono<T> readJson(Path file, JsonInput.Reader<T> reader) {
    return FileIo.read(file, ByteProgress.NONE, in -> JsonInput.read(in, file.toString(), reader));
  }

  private static <T> Mono<T> readJson(InputStream in, String name, JsonInput.Reader<T> reader) {
    return FileIo.read(in, name, json -> JsonInput.read(json, name, reader));
  }

  private static FileIo.Parser<SymmetricTensor> tensorParser(String name, FusionRules... custom) {
    return in -> {
      Contents contents = TensorArchive.readEither(in, name, custom);
      return new SymmetricTensor(contents.space(), contents.numbers());
    };
  }

  private static FileIo.Parser<DenseArray> denseParser(String name) {
    return in -> {
      DenseFile file = DenseFile.read(in, name);
      return new DenseArray(file.shape(), file.numbers());
    };
  }

  private static Mono<Void> writeFile(
      Output output, Path file, ByteProgress progress, FileIo.Printer printer) {
    return Mono.fromRunnable(() -> output.requireSuits(file))
        .then(FileIo.write(file, progress, printer));
  }

  private static Fields json(Factors<SymmetricTensor> factors) {
    Fields fields = new Fields();
    factors.named().forEach(factor -> fields.add(factor.getKey(), json(factor.getValue())));
    boolean hasError = factors instanceof BlockMatrix.Svd || factors.error() > 0;
    return hasError ? fields.add("error", factors.error()) : fields;
  }

  private static Fields json(SymmetricTensor tensor) {
    return new Fields()
        .add("symmetry", tensor.space().symmetry().toString())
        .add("scalar", tensor.scalarType().toString())
        .addSides(tensor.space())
        .add("data", tensor.numbers);
  }

  private static FileIo.Printer json(DenseArray array) {
    return new Fields().add("shape", array.shape()).add("data", array.numbers);
  }

  private static FileIo.Printer layout(TensorSpace space) {
    return (out, meter) -> new Fields().add("subblocks", space.subblocks()).print(out, meter);
  }
}
