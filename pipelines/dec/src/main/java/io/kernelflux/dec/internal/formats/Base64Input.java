package io.kernelflux.dec.internal.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Base64;

/**
 * Decodes base64 up to the end of a stream or the next XML tag. Unlike the JDK's stream, it goes on
 * after padding, since VTK encodes an array's header apart from its values.
 */
final class Base64Input extends ChunkedInput {
  private final InputStream text;
  private final Input input;
  private final byte[] letters = new byte[1 << 13];

  /** The letters that wait for more to complete their group of four. */
  private int waiting;

  private boolean ended;
  private final ByteBuffer decoded = ByteBuffer.allocate(letters.length).limit(0);

  Base64Input(InputStream text, Input input) {
    this.text = text;
    this.input = input;
  }

  @Override
  int fill(byte[] into, int start, int length) throws IOException {
    while (!decoded.hasRemaining()) {
      if (ended) {
        return 0;
      }
      decode(gatherLetters());
    }
    int count = Math.min(length, decoded.remaining());
    decoded.get(into, start, count);
    return count;
  }

  private int gatherLetters() throws IOException {
    int got = text.read(letters, waiting, letters.length - waiting);
    ended = got < 0;
    int count = waiting;
    for (int i = waiting; i < waiting + got && !ended; i++) {
      ended = letters[i] == '<';
      if (!ended && (letters[i] & 0xFF) > ' ') {
        letters[count++] = letters[i];
      }
    }
    return count;
  }

  private void decode(int count) {
    waiting = ended ? 0 : count % 4;
    int whole = count - waiting;
    decoded.clear();
    for (int start = 0, end = 0; start < whole; start = end) {
      do {
        end = Math.min(end + 4, whole);
      } while (end < whole && letters[end - 1] != '=');
      try {
        decoded.put(Base64.getDecoder().decode(ByteBuffer.wrap(letters, start, end - start)));
      } catch (IllegalArgumentException damaged) {
        throw input.error("the data of this array is not base64. The file may be damaged.");
      }
    }
    decoded.flip();
    System.arraycopy(letters, whole, letters, 0, waiting);
  }
}
