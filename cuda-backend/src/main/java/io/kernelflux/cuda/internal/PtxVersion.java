package io.kernelflux.cuda.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A version of PTX, which tells toolkits apart: CUDA 12.6 has 8.5, 12.9 has 8.8, and 13.0 has 9.0.
 * It is the only version that the device runtime's file gives without being decompressed.
 */
record PtxVersion(int major, int minor) {
  private static final Pattern DIRECTIVE = Pattern.compile("\\.version (\\d+)\\.(\\d+)");

  // A fat binary has a header of 16 bytes, and then entries, each with a header and a body.
  private static final String FAT_BINARY_MAGIC = "P\u00edU\u00ba";
  private static final int FIRST_ENTRY = 16;
  private static final int ENTRIES_BYTES = 8;
  private static final int ENTRY_HEADER_BYTES = 4;
  private static final int ENTRY_BODY_BYTES = 8;
  private static final int ENTRY_MINOR = 24;
  private static final int ENTRY_MAJOR = 26;
  private static final short PTX_ENTRY = 1;

  static PtxVersion ofText(byte[] ptx) {
    Matcher directive = DIRECTIVE.matcher(new String(ptx, ISO_8859_1));
    if (!directive.find()) {
      throw new IllegalArgumentException("The text is not PTX.");
    }
    return new PtxVersion(
        Integer.parseInt(directive.group(1)), Integer.parseInt(directive.group(2)));
  }

  /** Of the PTX in a static library. Empty if it has none, is damaged or cannot be read. */
  static Optional<PtxVersion> ofLibrary(File library) {
    try {
      byte[] bytes = Files.readAllBytes(library.toPath());
      int start = new String(bytes, ISO_8859_1).indexOf(FAT_BINARY_MAGIC);
      return ofFatBinary(ByteBuffer.wrap(bytes).position(start).slice());
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException unusable) {
      return Optional.empty();
    }
  }

  /** Whether a linker that takes this version's objects takes the other's too. */
  boolean canLink(PtxVersion other) {
    return other.major == major && other.minor <= minor;
  }

  private static Optional<PtxVersion> ofFatBinary(ByteBuffer fat) {
    fat.order(ByteOrder.LITTLE_ENDIAN).limit(FIRST_ENTRY + fat.getInt(ENTRIES_BYTES));
    int entry = FIRST_ENTRY;
    while (fat.getShort(entry) != PTX_ENTRY) {
      int length = fat.getInt(entry + ENTRY_HEADER_BYTES) + fat.getInt(entry + ENTRY_BODY_BYTES);
      if (length <= 0) {
        return Optional.empty();
      }
      entry += length;
    }
    return Optional.of(
        new PtxVersion(fat.getShort(entry + ENTRY_MAJOR), fat.getShort(entry + ENTRY_MINOR)));
  }
}
