package io.kernelflux.dec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.kernelflux.ByteProgress;
import io.kernelflux.files.Decoding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files of one bar, as other tools saved it. Their folder's README says how. */
final class BarFiles {
  private static final Path FOLDER = Path.of("src/test/resources/io/kernelflux/dec/regions");

  private BarFiles() {}

  static Mesh bar(String file) {
    return requireNonNull(MeshFiles.read(path(file), ByteProgress.NONE, note -> {}).block());
  }

  static Path path(String file) {
    return FOLDER.resolve(file + ".gz");
  }

  /** Returns a file's bytes, a character each. */
  static String content(String file) throws IOException {
    try (InputStream in = Decoding.inflated(Files.newInputStream(path(file)))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }

  static Mesh read(String content) {
    InputStream in = new ByteArrayInputStream(content.getBytes(ISO_8859_1));
    return requireNonNull(MeshFiles.read(in, "bar", note -> {}).block());
  }
}
