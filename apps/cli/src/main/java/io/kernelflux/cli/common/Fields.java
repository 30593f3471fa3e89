package io.kernelflux.cli.common;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Named values in order: an object in {@link Json}, and a row in a {@link Table}. */
public final class Fields {
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Adds a string, a number, other fields, or a list of those. */
  public Fields add(String name, Object value) {
    values.put(name, value);
    return this;
  }

  public Map<String, Object> asMap() {
    return Collections.unmodifiableMap(values);
  }
}
