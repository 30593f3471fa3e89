package io.kernelflux.dec;

import io.kernelflux.ByteProgress;
import io.kernelflux.dec.internal.formats.SeriesFiles;
import io.kernelflux.dec.internal.formats.VtkXml;
import io.kernelflux.dec.internal.formats.VtkXml.Frame;
import io.kernelflux.dec.internal.mesh.Samples;
import io.kernelflux.files.FileIo;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Writes fields for ParaView: one moment as {@code .vtu}, and a simulation as {@code .pvd}.
 *
 * <p>Fields on vertices or cells are written as they are. A form of the top degree also gets an
 * array {@code NAME_density}, its value for each unit of volume. VTK has no data on edges or faces,
 * so a form there is written as the vector that fits it best in each cell.
 *
 * <p>Nothing runs until subscription; each subscription runs once, on {@link
 * Schedulers#boundedElastic()}.
 *
 * <p><strong>Cancellation:</strong> each file is replaced only when the new one is whole.
 *
 * <p><strong>Errors:</strong> signalled, not thrown: {@link IllegalArgumentException} unless there
 * are fields, all on one mesh; {@link UncheckedIOException} if a file cannot be written.
 */
public final class VtkFiles {
  private VtkFiles() {}

  /**
   * Writes fields and their mesh to a {@code .vtu} file.
   *
   * @param dual the dual on which the dual forms among them were computed
   */
  public static Mono<Void> write(Map<String, Field> fields, Dual dual, Path file) {
    Map<String, Field> sorted = new TreeMap<>(fields);
    return FileIo.write(
        file,
        ByteProgress.NONE,
        (out, meter) ->
            new VtkXml(out, meter).grid(Fields.commonMesh(sorted).complex(), arrays(sorted, dual)));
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
    return Flux.usingWhen(
        Mono.fromSupplier(() -> new Series(file)),
        // As a signal in its turn, a failed step cannot cancel the frame before it.
        series ->
            snapshots
                .materialize()
                .concatMap(signal -> series.add(signal.get(), dual).thenReturn(signal))
                .<Snapshot>dematerialize(),
        Series::writeIndex,
        (series, failure) -> series.writeIndex().onErrorComplete(),
        series -> series.writeIndex().onErrorComplete());
  }

  private static Map<String, Samples> arrays(Map<String, Field> fields, Dual dual) {
    Map<String, Samples> arrays = new LinkedHashMap<>();
    fields.forEach(
        (name, field) -> {
          Mesh mesh = field.mesh();
          Samples samples = Samples.of(mesh.complex(), dual, field.type(), field.array());
          if (Samples.isDensity(field.type(), mesh.dimension())) {
            arrays.putIfAbsent(name + "_density", samples);
            samples = new Samples(samples.atVertices(), 1, field.array());
          }
          arrays.put(name, samples);
        });
    return arrays;
  }

  /** The frames of one subscription. A cancel may come from any thread. */
  private static final class Series {
    /** Listing the frames again only when they have grown by this part keeps the cost linear. */
    private static final int STALE_PART = 16;

    private final Path index;
    private final SeriesFiles files;
    private final List<Frame> frames = new ArrayList<>();
    private int listed;

    Series(Path index) {
      this.index = index;
      files = SeriesFiles.framesOf(index);
    }

    synchronized Mono<Void> add(@Nullable Snapshot snapshot, Dual dual) {
      if (snapshot == null) {
        return Mono.empty();
      }
      Frame frame = new Frame(snapshot.time(), files.name(frames.size()));
      return write(snapshot.fields(), dual, index.resolveSibling(frame.file()))
          .then(Mono.defer(() -> written(frame)));
    }

    synchronized Mono<Void> writeIndex() {
      if (frames.isEmpty()) {
        return Mono.empty();
      }
      List<Frame> all = List.copyOf(frames);
      listed = all.size();
      return FileIo.write(
          index,
          ByteProgress.NONE,
          (out, meter) -> {
            if (all.size() == 1) {
              files.deleteFrom(1); // Those of an earlier series of this name.
            }
            new VtkXml(out, meter).collection(all);
          });
    }

    private synchronized Mono<Void> written(Frame frame) {
      frames.add(frame);
      return frames.size() > listed + listed / STALE_PART ? writeIndex() : Mono.empty();
    }
  }
}
