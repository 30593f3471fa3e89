package io.kernelflux.internal.compiler.tree;

import org.jspecify.annotations.Nullable;

/** The type of a value. Numbers are in the order in which they widen. */
public enum Type {
  VOID("void", 0),
  BOOLEAN("boolean", 1),
  BYTE("byte", 1),
  SHORT("short", 2),
  INT("int", 4),
  LONG("long", 8),
  FLOAT("float", 4),
  DOUBLE("double", 8),
  /** Eight longs, or after {@link Vectors}, as many as a device's vector has. */
  BITS("bits512", 64);

  private final String spelling;
  private final int bytes;

  Type(String spelling, int bytes) {
    this.spelling = spelling;
    this.bytes = bytes;
  }

  public static @Nullable Type named(String word) {
    for (Type type : values()) {
      if (type.spelling.equals(word)) {
        return type;
      }
    }
    return null;
  }

  public int bytes() {
    return bytes;
  }

  public boolean isInteger() {
    return compareTo(BYTE) >= 0 && compareTo(LONG) <= 0;
  }

  public boolean isReal() {
    return this == FLOAT || this == DOUBLE;
  }

  public boolean isNumber() {
    return isInteger() || isReal();
  }

  public Type widenedTo(Type other) {
    return compareTo(other) >= 0 ? this : other;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
