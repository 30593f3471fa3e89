package io.kernelflux.files.internal.picture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Encodes opaque pixels. ImageIO would need {@code java.desktop}, which small runtimes lack. */
final class Png {
  private static final long SIGNATURE = 0x8950_4E47_0D0A_1A0AL;

  /** Eight bits a sample, RGB, deflate, the standard filters, no interlacing. */
  private static final byte[] ENCODING = {8, 2, 0, 0, 0};

  private Png() {}

  static void write(int width, int[] pixels, OutputStream out) throws IOException {
    DataOutputStream file = new DataOutputStream(out);
    file.writeLong(SIGNATURE);
    ByteBuffer header = ByteBuffer.allocate(2 * Integer.BYTES + ENCODING.length);
    writeChunk(
        file, "IHDR", header.putInt(width).putInt(pixels.length / width).put(ENCODING).array());
    writeChunk(file, "IDAT", compress(width, pixels));
    writeChunk(file, "IEND", new byte[0]);
    file.flush();
  }

  private static byte[] compress(int width, int[] pixels) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream lines = new DeflaterOutputStream(compressed)) {
      byte[] line = new byte[1 + 3 * width]; // The first byte stays zero: no filter.
      for (int start = 0; start < pixels.length; start += width) {
        for (int x = 0; x < width; x++) {
          int rgb = pixels[start + x];
          line[3 * x + 1] = (byte) (rgb >> 16);
          line[3 * x + 2] = (byte) (rgb >> 8);
          line[3 * x + 3] = (byte) rgb;
        }
        lines.write(line);
      }
    }
    return compressed.toByteArray();
  }

  private static void writeChunk(DataOutputStream file, String type, byte[] data)
      throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(type.getBytes(US_ASCII));
    checksum.update(data);
    file.writeInt(data.length);
    file.writeBytes(type);
    file.write(data);
    file.writeInt((int) checksum.getValue());
  }
}
