package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Tableau files in memory. Errors call them "in", or "hx" and "hz". */
final class Texts {
  private Texts() {}

  static Tableau read(String text) {
    return read(text.getBytes(UTF_8));
  }

  static Tableau read(byte[] file) {
    return requireNonNull(TableauFiles.read(new ByteArrayInputStream(file), "in").block());
  }

  static Tableau readCss(String hx, String hz) {
    return requireNonNull(TableauFiles.readCss(stream(hx), "hx", stream(hz), "hz").block());
  }

  static byte[] written(Tableau tableau, TableauFormat format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TableauFiles.write(tableau, out, format).block();
    return out.toByteArray();
  }

  static byte[] resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Texts.class.getResourceAsStream("/files/" + name))) {
      return in.readAllBytes();
    }
  }

  static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }
}
