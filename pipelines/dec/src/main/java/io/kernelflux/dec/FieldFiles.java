package io.kernelflux.dec;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.dec.internal.formats.ValueText;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.Loggers;

/**
 * Reads and writes a field's values as text: one value, or one vector, a line, in the mesh's
 * numbering. Finite values read back to the same bits.
 *
 * <p>Reading also accepts all the values on one line, commas and semicolons between them, brackets
 * and quotes around them, comments after {@code #}, gzip and byte-order marks. The values may stand
 * under a title or a header, beside an index column that counts from 0 or 1, or in Markdown.
 *
 * <p><strong>Notes</strong> tell of a last line that may be cut short. They are logged as warnings,
 * unless you take them.
 *
 * <p>Nothing runs until subscription; each subscription runs once, on {@link
 * Schedulers#boundedElastic()}.
 *
 * <p><strong>Cancellation:</strong> stops at the next buffer. A file is replaced only when the new
 * text is whole.
 *
 * <p><strong>Errors:</strong> signalled, not thrown: {@link FileFormatException} if a value is not
 * a finite number or their count is wrong; {@link IllegalArgumentException} if the mesh has no
 * fields of that type; {@link UncheckedIOException} if a file or stream fails.
 */
public final class FieldFiles {
  private FieldFiles() {}

  public static Mono<Field> read(Path file, Mesh mesh, FieldType type) {
    return read(file, mesh, type, FieldFiles::log);
  }

  /** Reads a file, and hands each note to {@code notes} before it emits the field. */
  public static Mono<Field> read(Path file, Mesh mesh, FieldType type, Consumer<String> notes) {
    return FileIo.read(
        file, ByteProgress.NONE, in -> parse(in, file.toString(), mesh, type, notes));
  }

  /**
   * Reads a stream to its end, and leaves it open.
   *
   * @param name what error messages call the stream
   */
  public static Mono<Field> read(InputStream in, String name, Mesh mesh, FieldType type) {
    return read(in, name, mesh, type, FieldFiles::log);
  }

  /** Reads a stream, and hands each note to {@code notes} before it emits the field. */
  public static Mono<Field> read(
      InputStream in, String name, Mesh mesh, FieldType type, Consumer<String> notes) {
    return FileIo.read(in, name, content -> parse(content, name, mesh, type, notes));
  }

  /** Writes a file, with gzip if its name ends in {@code .gz}. */
  public static Mono<Void> write(Field field, Path file) {
    return FileIo.write(file, ByteProgress.NONE, printer(field));
  }

  /** Writes to a stream, flushes it and leaves it open. */
  public static Mono<Void> write(Field field, OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, printer(field));
  }

  private static Field parse(
      InputStream in, String name, Mesh mesh, FieldType type, Consumer<String> notes)
      throws IOException {
    double[] values = new double[type.length(mesh)];
    ValueText.read(in, name, type, type.simplexDimension(mesh.dimension()), values).forEach(notes);
    return new Field(mesh, type, values);
  }

  private static void log(String note) {
    Loggers.getLogger(FieldFiles.class).warn(note);
  }

  private static FileIo.Printer printer(Field field) {
    return (out, meter) -> ValueText.write(field.array(), field.type().components(), out, meter);
  }
}
