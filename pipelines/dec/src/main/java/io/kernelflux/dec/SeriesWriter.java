package io.kernelflux.dec;

import io.kernelflux.ByteProgress;
import io.kernelflux.dec.internal.formats.SeriesFiles;
import io.kernelflux.dec.internal.formats.VtkXml;
import io.kernelflux.dec.internal.formats.VtkXml.Frame;
import io.kernelflux.dec.internal.formats.VtkXml.Moment;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Writes the frames of one subscription, and their index. A cancel may come from any thread. */
final class SeriesWriter {
  /** Listing the frames again only when they have grown by this part keeps the cost linear. */
  private static final int STALE_PART = 16;

  private final Path index;
  private final Dual dual;
  private final SeriesFiles files;
  private final List<Frame> frames = new ArrayList<>();
  private int listed;
  private long nextNumber;

  /** What the first snapshot must be, if it is on disk already. */
  private @Nullable Snapshot stored;

  SeriesWriter(Path index, Dual dual) {
    this.index = index;
    this.dual = dual;
    files = SeriesFiles.framesOf(index);
  }

  /**
   * Blocks. It takes the earlier frames from their own files, since a kill leaves the index behind.
   */
  static SeriesWriter after(StoredFrame last, Dual dual) {
    SeriesWriter series = new SeriesWriter(last.index(), dual);
    series.stored = last.snapshot();
    series.nextNumber = last.number() + 1;
    try {
      for (long number : series.files.framesBackwards()) {
        if (number <= last.number()) {
          VtkXml.momentOf(series.files.file(number))
              .ifPresent(
                  moment -> series.frames.add(new Frame(moment.time(), series.files.name(number))));
        }
      }
    } catch (IOException e) {
      throw FileIo.cannot("read", last.index(), e);
    }
    Collections.reverse(series.frames);
    return series;
  }

  synchronized Mono<Void> add(Snapshot snapshot) {
    if (stored != null) {
      if (snapshot.time() != stored.time()) {
        throw new IllegalArgumentException(
            "The series %s goes on from the time %s, but the simulation starts at %s."
                .formatted(index, stored.time(), snapshot.time()));
      }
      stored = null;
      return writeIndex();
    }
    long number = nextNumber++;
    Optional<Moment> moment = Optional.of(new Moment(snapshot.step(), snapshot.time()));
    return FileIo.write(
            index.resolveSibling(files.name(number)),
            ByteProgress.NONE,
            (out, meter) -> {
              new VtkXml(out, meter).grid(VtkFiles.contentOf(snapshot.fields()), dual, moment);
              // An earlier series goes before this frame appears, so that no kill leaves a mix.
              if (number == 0) {
                files.deleteFrom(1);
              }
            })
        .then(Mono.defer(() -> written(new Frame(snapshot.time(), files.name(number)))));
  }

  synchronized Mono<Void> writeIndex() {
    if (frames.isEmpty()) {
      return Mono.empty();
    }
    List<Frame> all = List.copyOf(frames);
    listed = all.size();
    return FileIo.write(
        index, ByteProgress.NONE, (out, meter) -> new VtkXml(out, meter).collection(all));
  }

  private synchronized Mono<Void> written(Frame frame) {
    frames.add(frame);
    return frames.size() > listed + listed / STALE_PART ? writeIndex() : Mono.empty();
  }
}
