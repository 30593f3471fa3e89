package io.kernelflux.cli.dec;

import static java.util.Objects.requireNonNull;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.FrameSeries;
import io.kernelflux.dec.Simulation;
import io.kernelflux.dec.Snapshot;
import io.kernelflux.dec.StoredFrame;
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
  private static final String DEFAULT_FOLDER = "frames";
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

  @Option(
      names = "--resume",
      arity = "0..1",
      paramLabel = "FOLDER",
      description =
          "Goes on from the last whole frame in FOLDER or --frames, and keeps the frames so far."
              + " Give the first run's options. --steps counts from its start.")
  private @Nullable String resumed;

  private @Nullable FrameSeries series;
  private @Nullable StoredFrame lastStored;

  boolean areWanted() {
    return !noFrames;
  }

  void moveTo(Path newPlace) {
    place = newPlace;
  }

  /** Returns what is left to do of a simulation, which is all of it without {@code --resume}. */
  Simulation restOf(Simulation simulation, Streams streams) {
    if (resumed == null) {
      return simulation;
    }
    place = placeToResume(resumed);
    Path index = indexAt(place);
    lastStored =
        Source.await(VtkFiles.lastFrame(index, simulation.mesh(), streams::note).singleOptional())
            .orElse(null);
    if (lastStored == null) {
      streams.note(index + " has no frames yet, so the run starts from the beginning.");
      return simulation;
    }
    Snapshot start = lastStored.snapshot();
    Simulation rest = simulation.resumedFrom(start);
    streams.note("resuming at step %d, t = %s.".formatted(start.step(), timeOf(start)));
    return rest;
  }

  private Path placeToResume(String given) {
    if (noFrames) {
      throw new IllegalArgumentException(
          "--resume adds frames to a series, but --no-frames is given.");
    }
    if (given.isEmpty() && place == null && Files.exists(Path.of(DEFAULT_FOLDER + "-2"))) {
      throw new IllegalArgumentException(
          "Several folders hold frames. Name one, as in --resume frames-2.");
    }
    Path chosen =
        !given.isEmpty() ? Path.of(given) : place != null ? place : Path.of(DEFAULT_FOLDER);
    if (place != null && !indexAt(place).normalize().equals(indexAt(chosen).normalize())) {
      throw new IllegalArgumentException(
          "--resume adds frames to %s, so they cannot go to %s.".formatted(chosen, place));
    }
    return chosen;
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
          Flux<Snapshot> written =
              lastStored == null
                  ? VtkFiles.writeSeries(all, dual, taken.index())
                  : VtkFiles.continueSeries(all, dual, lastStored);
          long firstNumber = lastStored == null ? 0 : lastStored.number();
          return noPictures
              ? written
              : written
                  .index()
                  .concatMap(
                      frame ->
                          draw(taken, firstNumber + frame.getT1(), frame.getT2(), dual, output));
        });
  }

  private FrameSeries take(Set<String> fields, Streams streams) {
    if (place == null) {
      return FrameSeries.inUnused(Path.of(DEFAULT_FOLDER), fields);
    }
    Path index = indexAt(place);
    if (lastStored != null) {
      return FrameSeries.continuing(index, fields);
    }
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

    return Flux.fromIterable(snapshot.fields().entrySet())
        .concatMap(
            field ->
                output
                    .pictureOf(field.getValue(), dual)
                    .withTitle(field.getKey() + " at t = " + timeOf(snapshot))
                    .write(series.picture(field.getKey(), frame)))
        .then(Mono.just(snapshot));
  }

  private static String timeOf(Snapshot snapshot) {
    return new BigDecimal(snapshot.time(), TITLE_DIGITS).stripTrailingZeros().toPlainString();
  }
}
