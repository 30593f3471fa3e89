package io.kernelflux.dec.internal.formats;

import java.nio.ByteBuffer;

/** The types of binary values. A double holds each of them, and any count or tag up to 2^53. */
enum Scalar {
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  INT64(8),
  FLOAT32(4),
  FLOAT64(8);

  private final int bytes;

  Scalar(int bytes) {
    this.bytes = bytes;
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
