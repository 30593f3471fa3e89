package io.kernelflux.qec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import io.kernelflux.qec.internal.collect.SinterCsv;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;

/** Reads and writes tallies as sinter's CSV, which {@code sinter plot} and its other tools take. */
public final class TallyFiles {
  private TallyFiles() {}

  /**
   * Emits a total for each experiment, in the order of their first rows.
   *
   * <p><strong>Errors:</strong> {@link FileFormatException} with the line of a bad row; {@link
   * UncheckedIOException} if I/O fails.
   */
  public static Mono<List<Tally>> read(Path file) {
    return FileIo.read(
        file, ByteProgress.NONE, in -> List.copyOf(SinterCsv.read(in, file.toString()).values()));
  }

  /** The header, and a line for each tally. */
  public static String toCsv(List<Tally> tallies) {
    return tallies.stream()
        .map(SinterCsv::lineOf)
        .collect(Collectors.joining("", SinterCsv.HEADER + "\n", ""));
  }

  /** Replaces the file once the new one is whole. */
  public static Mono<Void> write(List<Tally> tallies, Path file) {
    return FileIo.write(
        file, ByteProgress.NONE, (out, meter) -> out.write(toCsv(tallies).getBytes(UTF_8)));
  }
}
