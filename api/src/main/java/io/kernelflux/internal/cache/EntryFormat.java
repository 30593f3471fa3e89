package io.kernelflux.internal.cache;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** An entry's bytes: a line with the format's version, a checksum, and then the binary. */
final class EntryFormat {
  private static final byte[] VERSION = "kernelflux 1\n".getBytes(US_ASCII);
  private static final int CHECKSUM_BYTES = 32;
  static final int HEADER_BYTES = VERSION.length + CHECKSUM_BYTES;

  private EntryFormat() {}

  static byte[] pack(CacheKey key, byte[] binary) {
    return ByteBuffer.allocate(HEADER_BYTES + binary.length)
        .put(VERSION)
        .put(key.checksum(binary))
        .put(binary)
        .array();
  }

  /** Empty if the entry is damaged, of another version, or was written for another key. */
  static Optional<byte[]> unpack(CacheKey key, byte[] entry) {
    if (entry.length <= HEADER_BYTES) {
      return Optional.empty();
    }
    byte[] binary = Arrays.copyOfRange(entry, HEADER_BYTES, entry.length);
    return Arrays.equals(entry, pack(key, binary)) ? Optional.of(binary) : Optional.empty();
  }
}
