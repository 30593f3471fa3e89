package io.kernelflux.dec.internal.formats;

import io.kernelflux.FileFormatException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * How one of VTK's XML files stores binary arrays. Each begins with its size in bytes. A compressed
 * one begins with the number of its blocks, their size, the last one's size, and then the
 * compressed size of each.
 *
 * @param header the type of those sizes
 */
record VtkBinary(Scalar header, ByteOrder order, boolean compressed) {
  /** The expected length of an array that no count in the file settles. */
  static final long ANY_LENGTH = -1;

  /** Refuses a wrong or unaffordable size before it inflates anything. */
  void read(VtkArray array, long expected, InputStream in, Input input) throws IOException {
    double[] sizes = readSizes(in, compressed ? 3 : 1, input);
    double bytes = sizes[0];
    if (compressed && sizes[0] > 0) {
      bytes = (sizes[0] - 1) * sizes[1] + (sizes[2] == 0 ? sizes[1] : sizes[2]);
    }
    long length = (long) (bytes / array.type.bytes());
    if (expected != ANY_LENGTH && length != expected) {
      throw array.wrongLength(length, expected, input);
    }
    Growth.affordable(length, Double.BYTES, input);
    if (compressed) {
      try (Blocks blocks = new Blocks(in, readSizes(in, (long) sizes[0], input), input)) {
        array.readBinary(blocks, order, length, input);
        if (blocks.read() >= 0) {
          throw input.error(
              "%s inflates to more than the %.0f bytes that it declares.", array, bytes);
        }
      }
    } else {
      array.readBinary(in, order, length, input);
    }
    array.requireLength(length, input);
  }

  private double[] readSizes(InputStream in, long count, Input input) throws IOException {
    VtkArray sizes = new VtkArray("", header, 1, 0);
    sizes.readBinary(in, order, Math.min(count, Integer.MAX_VALUE), input);
    if (sizes.length() < count || Arrays.stream(sizes.values()).anyMatch(size -> size < 0)) {
      throw input.error("the sizes before this array's data are cut short or damaged.");
    }
    return sizes.values();
  }

  /** The content of zlib streams that follow one another. */
  private static final class Blocks extends ChunkedInput {
    private final InputStream in;
    private final double[] sizes;
    private final Input input;
    private final Inflater inflater = new Inflater();
    private int block;

    /** The compressed bytes of this block that have been read. */
    private long taken;

    Blocks(InputStream in, double[] sizes, Input input) {
      this.in = in;
      this.sizes = sizes;
      this.input = input;
    }

    @Override
    int fill(byte[] into, int start, int length) throws IOException {
      while (block < sizes.length) {
        int count = inflate(into, start, length);
        if (count > 0) {
          return count;
        } else if (inflater.finished() && taken == sizes[block]) {
          inflater.reset();
          taken = 0;
          block++;
        } else {
          byte[] more = in.readNBytes((int) Math.min(1 << 13, sizes[block] - taken));
          if (more.length == 0 || !inflater.needsInput()) {
            throw damaged();
          }
          taken += more.length;
          inflater.setInput(more);
        }
      }
      return 0;
    }

    @Override
    public void close() {
      inflater.end();
    }

    private int inflate(byte[] into, int start, int length) {
      try {
        return inflater.inflate(into, start, length);
      } catch (DataFormatException corrupt) {
        throw damaged();
      }
    }

    private FileFormatException damaged() {
      return input.error("the compressed data of this array is cut short or damaged.");
    }
  }
}
