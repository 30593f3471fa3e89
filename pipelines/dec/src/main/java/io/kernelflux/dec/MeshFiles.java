package io.kernelflux.dec;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.dec.internal.formats.MeshContent;
import io.kernelflux.dec.internal.formats.MeshReader;
import io.kernelflux.dec.internal.formats.TetGenReader;
import io.kernelflux.dec.internal.formats.TetGenReader.Part;
import io.kernelflux.files.FileIo;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.Loggers;

/**
 * Reads meshes, with their regions and fields, from OBJ, STL, PLY, OFF, Gmsh 2.2 and 4.1, VTK,
 * Medit and TetGen, plain or gzipped. The content tells the format, and the name's extension
 * settles any doubt. A mesh of TetGen or Triangle has several files, so it cannot come from a
 * stream.
 *
 * <p>The elements of the highest dimension become the cells, and polygons are cut into triangles
 * that cover them once. Only STL has its corners welded, where their coordinates are equal.
 *
 * <p><strong>Notes</strong> tell of STL facets that were dropped for having two equal corners, and
 * of a text that may be cut short. They are logged as warnings, unless you take them.
 *
 * <p>Nothing runs until subscription; each subscription runs once, on {@link
 * Schedulers#boundedElastic()}.
 *
 * <p><strong>Cancellation:</strong> stops at the next buffer, and interrupts a blocked thread.
 *
 * <p><strong>Errors:</strong> signalled, not thrown: {@link FileFormatException} if the file is
 * malformed or too large, or, with an {@link InvalidMeshException} as its cause, if its cells break
 * a rule of {@link Mesh#of}; {@link UncheckedIOException} if it cannot be read. Both messages are
 * fit to show to a user.
 */
public final class MeshFiles {
  private MeshFiles() {}

  public static Mono<Mesh> read(Path file) {
    return read(file, ByteProgress.NONE);
  }

  public static Mono<Mesh> read(Path file, ByteProgress progress) {
    return read(file, progress, MeshFiles::log);
  }

  /** Reads a file, and hands each note to {@code notes} before it emits the mesh. */
  public static Mono<Mesh> read(Path file, ByteProgress progress, Consumer<String> notes) {
    return Mono.fromSupplier(() -> TetGenReader.partsOf(file))
        .subscribeOn(Schedulers.boundedElastic())
        .flatMap(
            parts ->
                parts.isEmpty()
                    ? FileIo.read(file, progress, in -> MeshReader.read(in, file.toString(), notes))
                    : readParts(parts, progress, notes))
        .map(Mesh::new);
  }

  /** Returns the files that reading this one reads: itself, or all of a TetGen mesh. It blocks. */
  public static List<Path> filesOf(Path file) {
    List<Path> parts = TetGenReader.partsOf(file).stream().map(Part::file).toList();
    return parts.isEmpty() ? List.of(file) : parts;
  }

  /**
   * Reads a stream, and leaves it open.
   *
   * @param name what error messages call the stream
   */
  public static Mono<Mesh> read(InputStream in, String name) {
    return read(in, name, MeshFiles::log);
  }

  /** Reads a stream, and hands each note to {@code notes} before it emits the mesh. */
  public static Mono<Mesh> read(InputStream in, String name, Consumer<String> notes) {
    return FileIo.read(in, name, content -> new Mesh(MeshReader.read(content, name, notes)));
  }

  private static Mono<MeshContent> readParts(
      List<Part> parts, ByteProgress progress, Consumer<String> notes) {
    Path nodes = parts.get(0).file();
    Mono<TetGenReader> reading =
        FileIo.read(nodes, progress, in -> new TetGenReader(in, nodes.toString()));
    for (Part part : parts.subList(1, parts.size())) {
      reading =
          reading.flatMap(
              reader -> FileIo.read(part.file(), progress, in -> reader.read(part, in)));
    }
    return reading.map(reader -> reader.build(notes));
  }

  private static void log(String note) {
    Loggers.getLogger(MeshFiles.class).warn(note);
  }
}
