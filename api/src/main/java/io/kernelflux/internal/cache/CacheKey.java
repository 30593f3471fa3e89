package io.kernelflux.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/** The SHA-256 of all that decides what a compiler makes. It seals the entry that it names. */
public final class CacheKey {
  private static final byte[] VERSION = "kernelflux 1\n".getBytes(UTF_8);
  private static final int CHECKSUM_BYTES = 32;

  static final int HEADER_BYTES = VERSION.length + CHECKSUM_BYTES;

  private final byte[] digest;

  /** Takes the full source, the options, the versions of compiler and driver, and the device. */
  public CacheKey(String... parts) {
    MessageDigest hash = sha256();
    for (String part : parts) {
      byte[] bytes = part.getBytes(UTF_8);
      // The length keeps ("ab", "c") apart from ("a", "bc").
      hash.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
      hash.update(bytes);
    }
    digest = hash.digest();
  }

  String hex() {
    return HexFormat.of().formatHex(digest);
  }

  /** An entry: a line with the format's version, a checksum of key and binary, and the binary. */
  byte[] pack(byte[] binary) {
    MessageDigest hash = sha256();
    hash.update(digest);
    return ByteBuffer.allocate(HEADER_BYTES + binary.length)
        .put(VERSION)
        .put(hash.digest(binary))
        .put(binary)
        .array();
  }

  /** Empty if the entry is damaged, of another version, or was written for another key. */
  Optional<byte[]> unpack(byte[] entry) {
    if (entry.length <= HEADER_BYTES) {
      return Optional.empty();
    }
    byte[] binary = Arrays.copyOfRange(entry, HEADER_BYTES, entry.length);
    return Arrays.equals(entry, pack(binary)) ? Optional.of(binary) : Optional.empty();
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform must have SHA-256.", e);
    }
  }
}
