package io.kernelflux.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The SHA-256 of all that decides what a compiler makes. */
public final class CacheKey {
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

  /** A checksum that fits only this binary under this key. */
  byte[] checksum(byte[] binary) {
    MessageDigest hash = sha256();
    hash.update(digest);
    return hash.digest(binary);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform must have SHA-256.", e);
    }
  }
}
