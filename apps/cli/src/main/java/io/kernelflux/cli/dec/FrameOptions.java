package io.kernelflux.cli.dec;

import static java.util.Objects.requireNonNull;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.FrameSeries;
import io.kernelflux.dec.Snapshot;
import io.kernelflux.dec.VtkFiles;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Where a simulation's frames go, as files for ParaView and as pictures. */
final class FrameOptions {
  private static final MathContext TITLE_DIGITS = new MathContext(6);

  @Option(
      names = "--frames",
      paramLabel = "FOLDER",
      description =
          "Where to write the frames and simulation.pvd, or a .pvd file. Replaces that"
              + " series. Default: the first of frames, frames-2 and so on that has none.")
  private @Nullable Path place;

  @Option(names = "--no-frames", description = "Writes neither ParaView's files nor pictures.")
  private boolean noFrames;

  @Option(names = "--no-pictures", description = "Writes no PNG pictures of the frames.")
  private boolean noPictures;

  private @Nullable FrameSeries series;

  boolean areWanted() {
    return !noFrames;
  }

  void moveTo(Path newPlace) {
    place = newPlace;
  }

  /** Returns the {@code .pvd} file, once there is a frame. */
  Path index() {
    return requireNonNull(series).index();
  }

  /** Refuses a place for the last values that a frame will have. */
  void requireApartFrom(Path result, List<String> fields) {
    if (!noFrames && place != null && FrameSeries.mayWrite(indexAt(place), fields, result)) {
      throw new IllegalArgumentException(
          "--output and a frame would both go to %s. Choose another name.".formatted(result));
    }
  }

  /** Writes each snapshot as it passes. A simulation that is refused changes no file. */
  Flux<Snapshot> writing(Flux<Snapshot> snapshots, Dual dual, FieldOutput output, Streams streams) {
    if (noFrames) {
      return snapshots;
    }
    return snapshots.switchOnFirst(
        (first, all) -> {
          Snapshot start = first.get();
          if (start == null) {
            return all;
          }
          FrameSeries taken;
          try {
            taken = take(start.fields().keySet(), streams);
          } catch (UncheckedIOException unwritable) {
            throw Source.badInput(unwritable);
          }
          series = taken;
          Flux<Snapshot> written = VtkFiles.writeSeries(all, dual, taken.index());
          return noPictures
              ? written
              : written
                  .index()
                  .concatMap(frame -> draw(taken, frame.getT1(), frame.getT2(), dual, output));
        });
  }

  private FrameSeries take(Set<String> fields, Streams streams) {
    if (place == null) {
      return FrameSeries.inUnused(Path.of("frames"), fields);
    }
    Path index = indexAt(place);
    if (Files.exists(index)) {
      Destination unused = Destination.checked(index, streams);
      streams.note("this replaces the series " + index + ".");
    }
    return FrameSeries.replacing(index, fields);
  }

  private static Path indexAt(Path place) {
    boolean named = place.toString().toLowerCase(Locale.ROOT).endsWith(".pvd");
    return named ? place : place.resolve(FrameSeries.INDEX);
  }

  private static Mono<Snapshot> draw(
      FrameSeries series, long frame, Snapshot snapshot, Dual dual, FieldOutput output) {
    String time =
        new BigDecimal(snapshot.time(), TITLE_DIGITS).stripTrailingZeros().toPlainString();
    return Flux.fromIterable(snapshot.fields().entrySet())
        .concatMap(
            field ->
                output
                    .pictureOf(field.getValue(), dual)
                    .withTitle(field.getKey() + " at t = " + time)
                    .write(series.picture(field.getKey(), frame)))
        .then(Mono.just(snapshot));
  }
}
