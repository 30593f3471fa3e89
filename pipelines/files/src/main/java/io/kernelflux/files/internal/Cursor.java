package io.kernelflux.files.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Arrays;

/**
 * A position in a stream of UTF-8, or of raw bytes, that knows its line and column and can look
 * ahead.
 */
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
  private long dropped;
  private boolean drained;
  private long line = 1;
  private long column = 1;

  public Cursor(InputStream in, Source source) {
    this.in = in;
    this.source = source;
  }

  public static boolean isBlank(int c) {
    return c == ' ' || c == '\t' || (c > 0x7F && Character.getType(c) == Character.SPACE_SEPARATOR);
  }

  public static boolean endsLine(int c) {
    return c == '\n' || c == '\r' || c == END;
  }

  public Place place() {
    return new Place(source, line, column);
  }

  public long line() {
    return line;
  }

  long column() {
    return column;
  }

  /** How many bytes have been passed. */
  public long offset() {
    return dropped + position;
  }

  /** Returns the next character, U+FFFD if the bytes are not UTF-8, or {@link #END}. */
  public int peek() throws IOException {
    return buffered(LOOKAHEAD) == 0 ? END : characterAt(0);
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
    buffered(LOOKAHEAD);
    for (int i = 0; i < ascii.length(); i++) {
      if (byteAt(i) != ascii.charAt(i)) {
        return false;
      }
    }
    skip(ascii.length());
    return true;
  }

  /** Returns the next 64 bytes as text, without moving. */
  public String ahead() throws IOException {
    return ahead(LOOKAHEAD, UTF_8);
  }

  /** Returns up to {@code count} of the next bytes as text, without moving. */
  public String ahead(int count, Charset charset) throws IOException {
    int length = Math.min(count, buffered(count));
    return new String(bytes, position, length, charset);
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
    while (!Cursor.endsLine(peek())) {
      advance();
    }
  }

  /**
   * Buffers up to 64 KiB ahead, and returns how many bytes there are: {@code count} or more, unless
   * the stream ends. The 64 bytes beyond its end read as zero.
   */
  public int buffered(int count) throws IOException {
    if (limit - position < count && !drained) {
      refill(count);
    }
    return limit - position;
  }

  /** The buffer, for a parser that takes an array. The next byte is at {@link #index}. */
  public byte[] array() {
    return bytes;
  }

  public int index() {
    return position;
  }

  int characterAt(int offset) {
    int first = byteAt(offset);
    return first >= 0 ? first : new String(bytes, position + offset, 4, UTF_8).codePointAt(0);
  }

  public int byteAt(int offset) {
    return bytes[position + offset];
  }

  /** Returns eight bytes from {@code offset} bytes ahead, with the first of them lowest. */
  public long eightAt(int offset) {
    return words.getLong(position + offset);
  }

  /** Moves past buffered bytes that are on one line, and counts a column for each. */
  public void skip(int count) {
    position += count;
    column += count;
  }

  private void refill(int wanted) throws IOException {
    dropped += position;
    limit -= position;
    System.arraycopy(bytes, position, bytes, 0, limit);
    position = 0;
    while (limit < wanted && !drained) {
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
