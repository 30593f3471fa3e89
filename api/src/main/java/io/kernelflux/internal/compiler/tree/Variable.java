package io.kernelflux.internal.compiler.tree;

/**
 * A scalar or an array. Each declaration makes one, so they are compared by identity.
 *
 * <p>A scalar needs no declaration in the tree: it is assigned before it is read.
 */
public final class Variable {
  public static final Variable INDEX = given("INDEX");
  public static final Variable INDEX_X = given("INDEX_X");
  public static final Variable INDEX_Y = given("INDEX_Y");
  public static final Variable INDEX_Z = given("INDEX_Z");
  public static final Variable GROUP = given("GROUP");
  public static final Variable GROUPS = given("GROUPS");
  public static final Variable LANE = given("LANE");
  public static final Variable ITERATION = given("ITERATION");

  /** Where it lives. */
  public enum Storage {
    SCALAR,
    /** A scalar that the device sets, such as {@code INDEX}. */
    GIVEN,
    /** A kernel's array parameter. */
    BUFFER,
    SHARED,
    PRIVATE,
    /** A helper's array parameter, which stands for any of the three above. */
    REFERENCE
  }

  public final String name;

  /** For an array, that of its elements. */
  public final Type type;

  public final Storage storage;
  public final boolean writable;

  /** Of a {@code SHARED} or {@code PRIVATE} array. */
  public final int length;

  public Variable(String name, Type type, Storage storage, boolean writable, int length) {
    this.name = name;
    this.type = type;
    this.storage = storage;
    this.writable = writable;
    this.length = length;
  }

  public static Variable scalar(String name, Type type, boolean writable) {
    return new Variable(name, type, Storage.SCALAR, writable, 0);
  }

  public boolean isArray() {
    return storage != Storage.SCALAR && storage != Storage.GIVEN;
  }

  private static Variable given(String name) {
    return new Variable(name, Type.INT, Storage.GIVEN, false, 0);
  }
}
