package io.kernelflux.qec;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.Decoding;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Place;
import io.kernelflux.files.internal.Source;
import io.kernelflux.internal.io.FileErrors;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Takes batches of shots from a stream, which it closes. */
final class ShotReader {
  private static final int MAX_BATCH_WORDS = 1 << 22;

  private final String name;
  private final ShotFormat format;
  private final int width;
  private InputStream in;
  private @Nullable Cursor cursor;
  private long shotsRead;

  ShotReader(InputStream in, String name, ShotFormat format, int width) {
    this.in = in;
    this.name = name;
    this.format = format;
    this.width = width;
  }

  /** Reads up to so many shots, or none at the end. */
  Optional<Shots> next(int most) {
    try {
      if (cursor == null) {
        cursor = begin();
      }
      return Optional.of(batch(cursor, most)).filter(batch -> batch.count() > 0);
    } catch (EOFException | ZipException damage) {
      throw new FileFormatException(
          name,
          format == ShotFormat.TEXT ? shotsRead + 1 : 0,
          0,
          "the gzip data is %s after %d shots. Copy or compress the file again."
              .formatted(damage instanceof EOFException ? "cut short" : "corrupt", shotsRead));
    } catch (IOException failure) {
      throw FileErrors.cannot("read", name, failure);
    }
  }

  void close() {
    try {
      in.close();
    } catch (IOException failure) {
      throw FileErrors.cannot("close", name, failure);
    }
  }

  private Cursor begin() throws IOException {
    if (format == ShotFormat.TEXT) {
      in = Decoding.utf8(Decoding.inflated(in));
    } else if (name.toLowerCase(Locale.ROOT).endsWith(".gz")) {
      in = Decoding.inflated(in);
    }
    return new Cursor(in, Source.named(name));
  }

  private Shots batch(Cursor from, int most) throws IOException {
    int stride = Shots.wordsPerShot(width);
    int room = Math.max(1, Math.min(most, MAX_BATCH_WORDS / Math.max(stride, 1)));
    long[] words = new long[room * stride];
    int count = 0;
    while (count < room && from.buffered(1) > 0) {
      if (format == ShotFormat.B8) {
        readPacked(from, words, count * stride);
      } else if (!readLine(from, words, count * stride)) {
        break;
      }
      count++;
      shotsRead++;
    }
    return new Shots(count, width, count == room ? words : Arrays.copyOf(words, count * stride));
  }

  private void readPacked(Cursor from, long[] words, int at) throws IOException {
    if (width == 0) {
      throw packedError("should be empty, but the file is not");
    }
    for (int left = width; left > 0; left -= 64) {
      int bytes = (Math.min(left, 64) + 7) / 8;
      if (from.buffered(bytes) < bytes) {
        throw packedError("is cut short");
      }
      long word = from.eightAt(0) & (-1L >>> (64 - 8 * bytes));
      if (left < 64 && word >>> left != 0) {
        throw packedError("has a 1 in its padding");
      }
      words[at + (width - left) / 64] = word;
      from.skip(bytes);
    }
  }

  private FileFormatException packedError(String problem) {
    return new FileFormatException(
        name,
        "shot %d %s. Is this a whole b8 file of shots of %d bits, in %d bytes each?"
            .formatted(shotsRead, problem, width, (width + 7L) / 8));
  }

  /** Returns false if only blank lines were left. */
  private boolean readLine(Cursor from, long[] words, int at) throws IOException {
    skipBlanks(from);
    int bits = 0;
    while (width - bits >= 8 && from.buffered(8) >= 8) {
      long digits = from.eightAt(0) ^ 0x3030303030303030L;
      if ((digits & ~0x0101010101010101L) != 0) {
        break;
      }
      // The product gathers the low bits of the eight bytes in its top byte.
      words[at + bits / 64] |= ((digits * 0x0102040810204080L) >>> 56) << bits;
      from.skip(8);
      bits += 8;
    }
    long found = bits;
    for (int c = from.peek(); c == '0' || c == '1'; c = from.peek()) {
      if (found < width) {
        words[at + (int) found / 64] |= (long) (c - '0') << found;
      }
      from.advance();
      found++;
    }
    skipBlanks(from);
    Place end = from.place();
    if (!Cursor.endsLine(from.peek())) {
      int c = from.peek();
      throw end.error(
          "a shot is a line of 0 and 1, but this one has "
              + (c > ' ' && c <= '~' ? "'%c'.".formatted(c) : "a byte that is no text. Is it b8?"));
    }
    if (found == width) {
      from.skipLine();
      return true;
    }
    if (found == 0 && isBlankToTheEnd(from)) {
      return false;
    }
    throw end.error("this shot has %d bits, but should have %d.".formatted(found, width));
  }

  private static boolean isBlankToTheEnd(Cursor from) throws IOException {
    while (from.peek() != Cursor.END && Cursor.endsLine(from.peek())) {
      from.skipLine();
      skipBlanks(from);
    }
    return from.peek() == Cursor.END;
  }

  private static void skipBlanks(Cursor from) throws IOException {
    while (Cursor.isBlank(from.peek())) {
      from.advance();
    }
  }
}
