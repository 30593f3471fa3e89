package io.kernelflux.qec.internal.collect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import io.kernelflux.files.internal.MeteredInput;
import io.kernelflux.qec.Tally;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/**
 * A CSV file that gains a row for each batch of shots, and so outlives a kill. The rows are all the
 * state there is: an experiment goes on at the shot whose number is the sum of their shots.
 *
 * <p>It is locked while it is open, since two writers would draw the same shots. Its methods block.
 */
public final class Journal {
  private static final int LONGEST_LINE = 1 << 20;

  private final Path file;
  private final FileChannel channel;

  private Journal(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  public static Journal open(Path file) {
    boolean isSpecial = Files.exists(file) && !Files.isRegularFile(file);
    if (isSpecial || file.toString().toLowerCase(Locale.ROOT).endsWith(".gz")) {
      throw new IllegalArgumentException(
          "Cannot resume from " + file + ": rows can be added only to a plain, uncompressed file.");
    }
    try {
      return new Journal(file, FileChannel.open(file, CREATE, READ, WRITE));
    } catch (IOException failure) {
      throw FileIo.cannot("open", file, failure);
    }
  }

  /**
   * Locks the file, and returns its totals by strong id. A row that a kill has torn is cut off, but
   * only once the header has shown the file to be sinter's CSV.
   */
  public Map<String, Tally> recover() {
    try {
      lock();
      String header = textOf(0, LONGEST_LINE).lines().findFirst().orElse("");
      if (SinterCsv.HEADER.startsWith(header) && channel.size() == header.length()) {
        channel.position(0);
        write(SinterCsv.HEADER + "\n");
        return Map.of();
      }
      // A byte-order mark, and the blanks or quotes around cells, make no difference.
      if (!header.replaceAll("^\\W+|[ \t\"]", "").equals(SinterCsv.HEADER)) {
        throw new FileFormatException(
            file.toString(),
            1,
            0,
            "rows can be added only to UTF-8 that begins with the line " + SinterCsv.HEADER + ".");
      }
      mendLastLine();
      // Closing any channel to the file would give up the lock, so this one is read and left open.
      InputStream rows = Channels.newInputStream(channel.position(0));
      return SinterCsv.read(new MeteredInput(rows, -1, ByteProgress.NONE), file.toString());
    } catch (IOException failure) {
      throw FileIo.cannot("resume from", file, failure);
    }
  }

  public void append(Tally batch) {
    try {
      write(SinterCsv.lineOf(batch));
    } catch (IOException failure) {
      throw FileIo.cannot("write", file, failure);
    }
  }

  public void close() {
    try {
      channel.close();
    } catch (IOException failure) {
      throw FileIo.cannot("close", file, failure);
    }
  }

  private void lock() throws IOException {
    String inUse = "another collection is writing to it";
    try {
      if (channel.tryLock() == null) {
        throw new IOException(inUse);
      }
    } catch (OverlappingFileLockException inThisProcess) {
      throw new IOException(inUse, inThisProcess);
    }
  }

  /** Ends the last line, or cuts it off, if it has no line break. */
  private void mendLastLine() throws IOException {
    long size = channel.size();
    String tail = textOf(Math.max(0, size - LONGEST_LINE), LONGEST_LINE);
    String unended = tail.substring(Math.max(tail.lastIndexOf('\n'), tail.lastIndexOf('\r')) + 1);
    boolean isHeader = unended.length() == size;
    if (!isHeader && isTorn(unended)) {
      channel.truncate(size - unended.length());
    } else if (!unended.isEmpty()) {
      write("\n");
    }
  }

  /**
   * Whether a last line without a line break is only the start of a row. An editor may have dropped
   * the break of a whole one. The last cell may be empty in another program's row, but never in
   * ours.
   */
  private static boolean isTorn(String line) {
    try {
      byte[] alone = (SinterCsv.HEADER + "\n" + line).getBytes(ISO_8859_1);
      return SinterCsv.read(new ByteArrayInputStream(alone), "").values().stream()
          .anyMatch(row -> row.decoder().startsWith("relay") && !line.strip().endsWith("}\""));
    } catch (IOException | FileFormatException incomplete) {
      return true;
    }
  }

  /** A character for each byte, so that places in the text are places in the file. */
  private String textOf(long start, int most) throws IOException {
    return new String(
        Channels.newInputStream(channel.position(start)).readNBytes(most), ISO_8859_1);
  }

  private void write(String text) throws IOException {
    Channels.newOutputStream(channel).write(text.getBytes(UTF_8));
  }
}
