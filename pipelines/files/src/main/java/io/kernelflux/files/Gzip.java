package io.kernelflux.files;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The JDK's gzip streams, set up for large files and for pipes. */
final class Gzip {
  private static final int BUFFER_BYTES = 1 << 16;

  private Gzip() {}

  static boolean isWantedFor(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  /**
   * Uses the fastest level: on dense rows the others search long for repeats that are not there.
   */
  static OutputStream compress(OutputStream out) throws IOException {
    return new GZIPOutputStream(out, BUFFER_BYTES) {
      {
        def.setLevel(Deflater.BEST_SPEED);
      }
    };
  }

  static InputStream decompress(InputStream in) throws IOException {
    // GZIPInputStream looks for a further member only if bytes are available, so it would drop the
    // rest of a concatenated file whenever a pipe ran dry between two members.
    InputStream alwaysAvailable =
        new FilterInputStream(in) {
          @Override
          public int available() {
            return 1;
          }
        };
    return new GZIPInputStream(alwaysAvailable, BUFFER_BYTES);
  }
}
