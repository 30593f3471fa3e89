package io.kernelflux.dec.internal.formats;

import static io.kernelflux.dec.internal.formats.Scalar.FLOAT64;
import static io.kernelflux.dec.internal.formats.Scalar.INT32;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The types of binary values. A double holds each of them, and any count or tag up to 2^53. */
enum Scalar {
  INT8(1, "char"),
  UINT8(1, "uchar"),
  INT16(2, "short"),
  UINT16(2, "ushort"),
  INT32(4, "int"),
  UINT32(4, "uint"),
  INT64(8, "uint64"),
  FLOAT32(4, "float"),
  FLOAT64(8, "double");

  private final int bytes;
  private final String alias;

  Scalar(int bytes, String alias) {
    this.bytes = bytes;
    this.alias = alias;
  }

  /** PLY calls a type by its name here, or by its alias. */
  static Optional<Scalar> inPly(String name) {
    return Arrays.stream(values())
        .filter(type -> type.name().equalsIgnoreCase(name) || type.alias.equals(name))
        .findFirst();
  }

  /**
   * VTK's XML calls a type by its name here. Its legacy format has C's names and some of its own.
   */
  static Optional<Scalar> inVtk(String name) {
    String plain = name.toLowerCase(Locale.ROOT).replace("vtktype", "").replace("unsigned_", "u");
    return switch (plain) {
      case "long", "ulong" -> Optional.of(INT64);
      case "signed_char" -> Optional.of(INT8);
      case "vtkidtype" -> Optional.of(INT32);
      default -> inPly(plain);
    };
  }

  boolean isIntegral() {
    return this != FLOAT32 && this != FLOAT64;
  }

  int bytes() {
    return bytes;
  }

  double get(ByteBuffer buffer, int index) {
    return switch (this) {
      case INT8 -> buffer.get(index);
      case UINT8 -> Byte.toUnsignedInt(buffer.get(index));
      case INT16 -> buffer.getShort(index);
      case UINT16 -> buffer.getChar(index);
      case INT32 -> buffer.getInt(index);
      case UINT32 -> (double) Integer.toUnsignedLong(buffer.getInt(index));
      case INT64 -> (double) buffer.getLong(index);
      case FLOAT32 -> buffer.getFloat(index);
      case FLOAT64 -> buffer.getDouble(index);
    };
  }
}
