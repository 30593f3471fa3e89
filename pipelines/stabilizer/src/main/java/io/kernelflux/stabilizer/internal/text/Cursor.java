package io.kernelflux.stabilizer.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A position in a stream of UTF-8 that knows its line and column, and can look a little ahead. */
public final class Cursor {
  public static final int END = -1;

  private static final int LOOKAHEAD = 64;
  private static final int CAPACITY = 1 << 16;

  private final InputStream in;
  private final Source source;
  private final byte[] bytes = new byte[CAPACITY + LOOKAHEAD];
  private final ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  private int position;
  private int limit;
  private boolean drained;
  private long line = 1;
  private long column = 1;

  public Cursor(InputStream in, Source source) {
    this.in = in;
    this.source = source;
  }

  public Place place() {
    return new Place(source, line, column);
  }

  /** Returns the next character, U+FFFD if the bytes are not UTF-8, or {@link #END}. */
  public int peek() throws IOException {
    lookAhead();
    if (position == limit) {
      return END;
    }
    byte first = bytes[position];
    return first >= 0 ? first : new String(bytes, position, 4, UTF_8).codePointAt(0);
  }

  /** Moves past the character that {@link #peek} returned. CR, LF and CRLF each end one line. */
  public void advance() {
    byte first = bytes[position++];
    column++;
    if (first < 0) {
      while (isContinuation(bytes[position])) {
        position++;
      }
    } else if (first == '\n' || (first == '\r' && bytes[position] != '\n')) {
      line++;
      column = 1;
    }
  }

  /** Moves past {@code ascii} if it comes next. It must hold no line break. */
  public boolean skipIf(String ascii) throws IOException {
    lookAhead();
    for (int i = 0; i < ascii.length(); i++) {
      if (byteAt(i) != ascii.charAt(i)) {
        return false;
      }
    }
    skipAscii(ascii.length());
    return true;
  }

  /** Returns the next 64 bytes as text, without moving. */
  public String ahead() throws IOException {
    lookAhead();
    return new String(bytes, position, Math.min(LOOKAHEAD, limit - position), UTF_8);
  }

  /** Moves past the next line break. */
  public void skipLine() throws IOException {
    skipRestOfLine();
    if (peek() == '\r' && byteAt(1) == '\n') {
      advance();
    }
    if (peek() != END) {
      advance();
    }
  }

  /** Moves up to the next line break. */
  public void skipRestOfLine() throws IOException {
    while (!Characters.endsLine(peek())) {
      advance();
    }
  }

  /** Buffers the next 64 bytes, as {@link #peek} also does. Those beyond the end read as zero. */
  void lookAhead() throws IOException {
    if (limit - position < LOOKAHEAD && !drained) {
      refill();
    }
  }

  public int byteAt(int offset) {
    return bytes[position + offset];
  }

  /** Returns eight bytes from {@code offset} bytes ahead, with the first of them lowest. */
  public long eightAt(int offset) {
    return words.getLong(position + offset);
  }

  /** Moves past bytes that are known to be ASCII on one line. */
  public void skipAscii(int count) {
    position += count;
    column += count;
  }

  private void refill() throws IOException {
    limit -= position;
    System.arraycopy(bytes, position, bytes, 0, limit);
    position = 0;
    while (limit < LOOKAHEAD && !drained) {
      int count = in.read(bytes, limit, CAPACITY - limit);
      drained = count < 0;
      limit += Math.max(count, 0);
    }
    Arrays.fill(bytes, limit, limit + LOOKAHEAD, (byte) 0);
  }

  private static boolean isContinuation(byte utf8) {
    return (utf8 & 0xC0) == 0x80;
  }
}
