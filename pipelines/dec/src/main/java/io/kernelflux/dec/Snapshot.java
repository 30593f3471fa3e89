package io.kernelflux.dec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The state of a {@link Simulation} at one time, in the host's memory.
 *
 * @param step how many steps have been taken
 * @param time the value of {@code t}
 * @param fields those that have a rate, in the order in which they were given one
 */
public record Snapshot(long step, double time, Map<String, Field> fields) {
  public Snapshot {
    fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
  }

  /** The field of this name, which must have a rate. */
  public Field field(String name) {
    Field field = fields.get(name);
    if (field == null) {
      throw new IllegalArgumentException(
          "The snapshot has no field \"" + name + "\", only " + fields.keySet() + ".");
    }
    return field;
  }
}
