package io.kernelflux.dec.internal.formats;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.mesh.Complex;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** A mesh with what its file says about it: regions, and fields by name. */
public record MeshContent(Complex complex, List<Group> groups, Map<String, Values> fields) {
  /**
   * A region's data.
   *
   * @param name empty if it has only a number
   * @param simplices of that dimension, ascending
   */
  @SuppressWarnings("ArrayRecordComponent") // It only carries a table, and is never compared.
  public record Group(String name, OptionalInt number, int dimension, int[] simplices) {}

  /** A field's data. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Values(FieldType type, double[] values) {}
}
