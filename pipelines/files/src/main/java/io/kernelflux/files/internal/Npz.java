package io.kernelflux.files.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;

/** NumPy's archive: a zip file with an {@linkplain NpyHeader array} in each entry. */
public final class Npz {
  public static final String SIGNATURE = "PK";

  private static final String EXTENSION = ".npy";

  /** So that equal arrays make equal files. */
  private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  /** Reads as much of one entry as it wants. */
  @FunctionalInterface
  public interface ArrayReader {
    void read(String name, InputStream array) throws IOException;
  }

  private Npz() {}

  public static void read(InputStream in, String source, ArrayReader reader) throws IOException {
    try (ZipInputStream archive = new ZipInputStream(in, ISO_8859_1)) {
      for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
        reader.read(entry.getName().replaceFirst("\\.npy$", ""), archive);
      }
    } catch (EOFException | ZipException e) {
      throw corrupt(source);
    }
  }

  public static FileFormatException corrupt(String source) {
    return new FileFormatException(
        source, "the archive is cut short or corrupt. Copy or save it again.");
  }

  /**
   * Stores the arrays as they are, since numbers do not compress, and leaves the stream open. Each
   * is printed twice, because its size and checksum come first.
   */
  public static void write(
      List<Map.Entry<String, FileIo.Printer>> arrays, OutputStream out, ByteProgress meter)
      throws IOException {
    try (ZipOutputStream archive = new ZipOutputStream(CloseShieldOutputStream.wrap(out))) {
      for (Map.Entry<String, FileIo.Printer> array : arrays) {
        CountingOutputStream size = new CountingOutputStream(OutputStream.nullOutputStream());
        CRC32 checksum = new CRC32();
        array
            .getValue()
            .print(
                new CheckedOutputStream(size, checksum), (done, total) -> meter.update(0, total));
        ZipEntry entry = new ZipEntry(array.getKey() + EXTENSION);
        entry.setMethod(ZipEntry.STORED);
        entry.setTimeLocal(NO_TIME);
        entry.setSize(size.getByteCount());
        entry.setCrc(checksum.getValue());
        archive.putNextEntry(entry);
        array.getValue().print(archive, meter);
      }
    }
  }
}
