package io.kernelflux.tensor.internal.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.internal.Numbers;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * A tensor as a NumPy archive: its spaces as a JSON string {@code header}, and its {@code data}.
 */
public final class Npz {
  private static final String HEADER = "header.npy";
  private static final String DATA = "data.npy";

  /** So that equal tensors make equal files. */
  private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private Npz() {}

  /** Reads an archive or JSON, whichever the stream holds. */
  public static Contents readEither(InputStream stream, String source, FusionRules... custom)
      throws IOException {
    InputStream in = new BufferedInputStream(stream, 1 << 16);
    in.mark(2);
    boolean zip = in.read() == 'P' && in.read() == 'K';
    in.reset();
    if (!zip) {
      return JsonInput.read(in, source, json -> new TensorFields(json, custom).contents());
    }
    try (ZipInputStream archive = new ZipInputStream(in, ISO_8859_1)) {
      return read(archive, source, custom);
    } catch (EOFException | ZipException e) {
      throw new FileFormatException(source, "the archive is cut short or corrupt. Copy it again.");
    }
  }

  /** Leaves the stream open. */
  public static void write(Contents tensor, OutputStream out, ByteProgress meter)
      throws IOException {
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    JsonOutput.header(tensor.space(), header);
    List<Integer> shape = List.of(tensor.numbers().elements());
    try (ZipOutputStream archive = new ZipOutputStream(keptOpen(out))) {
      store(archive, HEADER, meter, (to, unused) -> Npy.writeText(header.toString(UTF_8), to));
      store(archive, DATA, meter, (to, each) -> Npy.write(shape, tensor.numbers(), to, each));
    }
  }

  private static Contents read(ZipInputStream archive, String source, FusionRules... custom)
      throws IOException {
    String header = null;
    Numbers data = null;
    for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
      try {
        if (entry.getName().equals(HEADER)) {
          header = Npy.readText(archive);
        } else if (entry.getName().equals(DATA)) {
          data = Npy.readNumbers(archive);
        }
      } catch (IllegalArgumentException refusal) {
        throw new FileFormatException(source, entry.getName() + ": " + refusal.getMessage());
      }
    }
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

  /**
   * Numbers do not compress. A stored entry's size and checksum come first, so it is made twice.
   */
  private static void store(
      ZipOutputStream archive, String name, ByteProgress meter, FileIo.Printer content)
      throws IOException {
    Measure measure = new Measure();
    content.print(measure, (done, total) -> meter.update(0, total));
    ZipEntry entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setTimeLocal(NO_TIME);
    entry.setSize(measure.bytes);
    entry.setCrc(measure.checksum.getValue());
    archive.putNextEntry(entry);
    content.print(archive, meter);
    archive.closeEntry();
  }

  private static OutputStream keptOpen(OutputStream out) {
    return new BufferedOutputStream(out) {
      @Override
      public void close() throws IOException {
        flush();
      }
    };
  }

  private static final class Measure extends OutputStream {
    final CRC32 checksum = new CRC32();
    long bytes;

    @Override
    public void write(int value) {
      checksum.update(value);
      bytes++;
    }

    @Override
    public void write(byte[] values, int offset, int length) {
      checksum.update(values, offset, length);
      bytes += length;
    }
  }
}
