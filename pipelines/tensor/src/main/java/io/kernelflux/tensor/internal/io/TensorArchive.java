package io.kernelflux.tensor.internal.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import io.kernelflux.files.internal.Npz;
import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.internal.Numbers;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tensor as a NumPy archive: its spaces as a JSON string {@code header}, and its {@code data}.
 */
public final class TensorArchive {
  private static final String HEADER = "header";
  private static final String DATA = "data";

  /** What a tensor's file holds. The numbers are as many as the spaces need. */
  public record Contents(TensorSpace space, Numbers numbers) {}

  private final String source;
  private @Nullable String header;
  private @Nullable Numbers data;

  private TensorArchive(String source) {
    this.source = source;
  }

  /** Reads an archive or JSON, whichever the stream holds. */
  public static Contents readEither(InputStream stream, String source, FusionRules... custom)
      throws IOException {
    InputStream in = new BufferedInputStream(stream, 1 << 16);
    in.mark(Npz.SIGNATURE.length());
    boolean zip =
        new String(in.readNBytes(Npz.SIGNATURE.length()), ISO_8859_1).equals(Npz.SIGNATURE);
    in.reset();
    if (!zip) {
      return JsonInput.read(in, source, json -> new TensorFields(json, custom).contents());
    }
    TensorArchive archive = new TensorArchive(source);
    Npz.read(in, source, archive::readArray);
    return archive.contents(custom);
  }

  /** Leaves the stream open. */
  public static void write(TensorSpace space, Numbers data, OutputStream out, ByteProgress meter)
      throws IOException {
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    new JsonOutput.Fields()
        .add("version", TensorFields.VERSION)
        .add("symmetry", space.symmetry().toString())
        .addSides(space)
        .print(header, ByteProgress.NONE);
    List<Integer> shape = List.of(data.elements());
    FileIo.Printer text = (to, unused) -> NumberArrays.writeText(header.toString(UTF_8), to);
    FileIo.Printer numbers = (to, each) -> NumberArrays.write(shape, data, to, each);
    Npz.write(List.of(Map.entry(HEADER, text), Map.entry(DATA, numbers)), out, meter);
  }

  private void readArray(String name, InputStream array) throws IOException {
    try {
      if (name.equals(HEADER)) {
        header = NumberArrays.readText(array);
      } else if (name.equals(DATA)) {
        data = NumberArrays.readNumbers(array);
      }
    } catch (IllegalArgumentException refusal) {
      throw new FileFormatException(source, name + ".npy: " + refusal.getMessage());
    }
  }

  private Contents contents(FusionRules... custom) throws IOException {
    if (header == null || data == null) {
      throw new FileFormatException(
          source, "a tensor's archive needs the arrays \"header\" and \"data\".");
    }
    TensorSpace space =
        JsonInput.read(
            new ByteArrayInputStream(header.getBytes(UTF_8)),
            source + " (header)",
            json -> new TensorFields(json, custom).space());
    if (data.elements() != space.size()) {
      throw new FileFormatException(
          source,
          "\"data\" has length %d, but the spaces have %d elements."
              .formatted(data.elements(), space.size()));
    }
    return new Contents(space, data);
  }
}
