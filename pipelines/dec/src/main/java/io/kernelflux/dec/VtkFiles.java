package io.kernelflux.dec;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.dec.internal.formats.MeshContent;
import io.kernelflux.dec.internal.formats.MeshContent.Values;
import io.kernelflux.dec.internal.formats.SeriesFiles;
import io.kernelflux.dec.internal.formats.VtkXml;
import io.kernelflux.dec.internal.formats.VtkXml.Moment;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Writes fields for ParaView, one moment as {@code .vtu} and a simulation as {@code .pvd}, and
 * reads them back.
 *
 * <p>Fields on vertices or cells are written as they are. A form of the top degree also gets an
 * array {@code NAME_density}, its value for each unit of volume. VTK has no data on edges or faces,
 * so a form there is written as the vector that fits it best in each cell. Its own values and the
 * mesh's regions are kept too, so {@link MeshFiles#read} gives back every field to the same bits.
 *
 * <p>Nothing runs until subscription; each subscription runs once, on {@link
 * Schedulers#boundedElastic()}.
 *
 * <p><strong>Cancellation:</strong> each file is replaced only when the new one is whole.
 *
 * <p><strong>Errors:</strong> signalled, not thrown: {@link IllegalArgumentException} unless there
 * are fields, all on one mesh; {@link UncheckedIOException} if a file cannot be written. Reading
 * fails as in {@link MeshFiles}.
 */
public final class VtkFiles {
  private VtkFiles() {}

  /**
   * Writes fields and their mesh to a {@code .vtu} file.
   *
   * @param dual the dual on which the dual forms among them were computed
   */
  public static Mono<Void> write(Map<String, Field> fields, Dual dual, Path file) {
    Map<String, Field> copy = Map.copyOf(fields);
    return FileIo.write(
        file,
        ByteProgress.NONE,
        (out, meter) -> new VtkXml(out, meter).grid(contentOf(copy), dual, Optional.empty()));
  }

  /** Reads a file's fields onto a mesh that you have already, which must have the file's cells. */
  public static Mono<Map<String, Field>> read(Path file, Mesh mesh, Consumer<String> notes) {
    return MeshFiles.read(file, ByteProgress.NONE, notes)
        .map(stored -> fieldsOn(mesh, stored, file));
  }

  /**
   * Writes each snapshot, and then passes it on, so a slow disk slows the simulation. For {@code
   * run.pvd}, the frames are {@code run_00000.vtu} and so on, in the same folder. The {@code .pvd}
   * file lists the frames so far while the series runs, and all of them however it ends. With the
   * first frame, all frames of an earlier series of that name are deleted.
   *
   * @param dual the simulation's dual
   */
  public static Flux<Snapshot> writeSeries(Flux<Snapshot> snapshots, Dual dual, Path file) {
    return write(snapshots, Mono.fromSupplier(() -> new SeriesWriter(file, dual)));
  }

  /**
   * Reads the last whole frame of a series, or nothing if it has no frames. A frame that is damaged
   * is passed over with a note, unless all are. The {@code .pvd} file itself is not needed.
   *
   * @param mesh the mesh that the series was computed on
   */
  public static Mono<StoredFrame> lastFrame(Path index, Mesh mesh, Consumer<String> notes) {
    SeriesFiles files = SeriesFiles.framesOf(index);
    return Mono.fromCallable(files::framesBackwards)
        .subscribeOn(Schedulers.boundedElastic())
        .flatMapMany(
            numbers ->
                Flux.fromIterable(numbers)
                    .concatMap(
                        number ->
                            readFrame(files.file(number), mesh, notes)
                                .map(snapshot -> new StoredFrame(index, number, snapshot))
                                .onErrorResume(
                                    e ->
                                        e instanceof FileFormatException
                                            && number > numbers.get(numbers.size() - 1),
                                    e ->
                                        Mono.fromRunnable(
                                            () ->
                                                notes.accept(
                                                    e.getMessage()
                                                        + " Trying the frame before it.")))))
        .next()
        .onErrorMap(IOException.class, e -> FileIo.cannot("read", index, e));
  }

  /**
   * Like {@link #writeSeries}, but keeps the frames up to {@code last}, and writes further ones
   * after them. The first snapshot must be that frame, as after {@link Simulation#resumedFrom}.
   */
  public static Flux<Snapshot> continueSeries(
      Flux<Snapshot> snapshots, Dual dual, StoredFrame last) {
    return write(
        snapshots,
        Mono.fromSupplier(() -> SeriesWriter.after(last, dual))
            .subscribeOn(Schedulers.boundedElastic()));
  }

  static MeshContent contentOf(Map<String, Field> fields) {
    Map<String, Field> sorted = new TreeMap<>(fields);
    Mesh mesh = Fields.commonMesh(sorted);
    return new MeshContent(
        mesh.complex(),
        mesh.regions().stream().map(Region::group).toList(),
        Fields.mapValues(sorted, field -> new Values(field.type(), field.array())));
  }

  private static Flux<Snapshot> write(Flux<Snapshot> snapshots, Mono<SeriesWriter> writer) {
    return Flux.usingWhen(
        writer,
        // As a signal in its turn, a failed step cannot cancel the frame before it.
        series ->
            snapshots
                .materialize()
                .concatMap(
                    signal ->
                        Mono.justOrEmpty(signal.get()).flatMap(series::add).thenReturn(signal))
                .<Snapshot>dematerialize(),
        SeriesWriter::writeIndex,
        (series, failure) -> series.writeIndex().onErrorComplete(),
        series -> series.writeIndex().onErrorComplete());
  }

  private static Mono<Snapshot> readFrame(Path file, Mesh mesh, Consumer<String> notes) {
    return MeshFiles.read(file, ByteProgress.NONE, notes)
        .flatMap(stored -> Mono.fromCallable(() -> snapshotOn(mesh, stored, file)));
  }

  private static Snapshot snapshotOn(Mesh mesh, Mesh stored, Path file) throws IOException {
    Map<String, Field> fields = fieldsOn(mesh, stored, file);
    if (!Arrays.equals(mesh.complex().points(), stored.complex().points())) {
      throw new IllegalArgumentException(file + " is of another mesh: its vertices lie elsewhere.");
    }
    Moment moment =
        VtkXml.momentOf(file)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        file
                            + " does not say its step and time, so no run can go on from it. To start a new run there, use it as the mesh."));
    return new Snapshot(moment.step(), moment.time(), fields);
  }

  private static Map<String, Field> fieldsOn(Mesh mesh, Mesh stored, Path file) {
    int n = mesh.dimension();
    if (stored.dimension() != n
        || !Arrays.equals(mesh.complex().vertices(n), stored.complex().vertices(n))
        || !Arrays.equals(mesh.complex().cellSigns(), stored.complex().cellSigns())) {
      throw new IllegalArgumentException(
          "%s is of another mesh: its %d cells are not the same as this one's %d."
              .formatted(file, stored.count(stored.dimension()), mesh.count(n)));
    }
    return Fields.mapValues(stored.fields(), field -> new Field(mesh, field.type(), field.array()));
  }
}
