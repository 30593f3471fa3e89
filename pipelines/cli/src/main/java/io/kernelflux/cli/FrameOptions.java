package io.kernelflux.cli;

import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Snapshot;
import io.kernelflux.dec.VtkFiles;
import io.kernelflux.internal.io.FileErrors;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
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
          "Where to write the frames and simulation.pvd, or a .pvd file. Default: frames.")
  private Path place = Path.of("frames");

  @Option(names = "--no-frames", description = "Writes neither ParaView's files nor pictures.")
  private boolean noFrames;

  @Option(names = "--no-pictures", description = "Writes no PNG pictures of the frames.")
  private boolean noPictures;

  boolean areWanted() {
    return !noFrames;
  }

  void moveTo(Path newPlace) {
    place = newPlace;
  }

  /** Returns the {@code .pvd} file. */
  Path index() {
    boolean named = place.toString().toLowerCase(Locale.ROOT).endsWith(".pvd");
    return named ? place : place.resolve("simulation.pvd");
  }

  /** Writes each snapshot as it passes. A simulation that is refused leaves no folder behind. */
  Flux<Snapshot> writing(Flux<Snapshot> snapshots, Dual dual, FieldOutput output, Streams streams) {
    if (noFrames) {
      return snapshots;
    }
    Flux<Snapshot> welcomed =
        snapshots.doOnNext(
            snapshot -> {
              if (snapshot.step() == 0) {
                makeFolder();
                if (Files.exists(index())) {
                  streams
                      .err()
                      .println(
                          "kernelflux: note: this replaces the series "
                              + index()
                              + ". Frames of it beyond the new last one stay behind, unlisted.");
                }
                Destination unused = Destination.checked(index(), streams);
              }
            });
    Flux<Snapshot> written = VtkFiles.writeSeries(welcomed, dual, index());
    return noPictures
        ? written
        : written.index().concatMap(frame -> draw(frame.getT1(), frame.getT2(), dual, output));
  }

  private Mono<Snapshot> draw(long frame, Snapshot snapshot, Dual dual, FieldOutput output) {
    String time =
        new BigDecimal(snapshot.time(), TITLE_DIGITS).stripTrailingZeros().toPlainString();
    return Flux.fromIterable(snapshot.fields().entrySet())
        .concatMap(
            field ->
                output
                    .pictureOf(field.getValue(), dual)
                    .withTitle(field.getKey() + " at t = " + time)
                    .write(
                        index()
                            .resolveSibling(
                                String.format(Locale.ROOT, "%s_%05d.png", field.getKey(), frame))))
        .then(Mono.just(snapshot));
  }

  private void makeFolder() {
    Path folder = index().toAbsolutePath().resolveSibling("");
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IllegalArgumentException(
          "Cannot write frames to %s: it is a file, not a folder.".formatted(folder));
    }
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          FileErrors.cannot("create", folder.toString(), e).getMessage(), e);
    }
  }
}
