package io.kernelflux.qec.internal.derivation;

import io.kernelflux.qec.ErrorModel;
import io.kernelflux.stabilizer.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A model's parts, which are found from last to first, and are then written from first to last. */
final class Draft {
  private static final int PARTS_BETWEEN_HEAP_CHECKS = 1 << 16;

  /** A model that is being written. */
  private static final class Writer {
    final ErrorModel.Builder model = ErrorModel.builder();

    /** The number in the circuit of what the model now calls D0. */
    int base;

    /** How many detectors have been declared from there on. */
    int declared;

    void write(List<Consumer<Writer>> lastFirst) {
      for (int at = lastFirst.size() - 1; at >= 0; at--) {
        lastFirst.get(at).accept(this);
      }
    }

    void shift(double... coordinates) {
      if (declared > 0 || coordinates.length > 0) {
        model.shift(declared, coordinates);
      }
      base += declared;
      declared = 0;
    }
  }

  private final List<Consumer<Writer>> parts = new ArrayList<>();

  /** A mark for {@link #fold}. */
  int size() {
    return parts.size();
  }

  void detector(Operation detector) {
    add(writer -> writer.model.detector(writer.declared++, detector.arguments()));
  }

  void shift(Operation shift) {
    add(writer -> writer.shift(shift.arguments()));
  }

  void errors(Mechanisms errors) {
    if (errors.size() > 0) {
      add(writer -> errors.addTo(writer.model, writer.base));
    }
  }

  /**
   * Makes the parts since a mark the last pass of a repeated block.
   *
   * @param firstDetector how many detectors come before those parts
   */
  void fold(int mark, long times, int firstDetector) {
    List<Consumer<Writer>> folded = parts.subList(mark, parts.size());
    List<Consumer<Writer>> body = List.copyOf(folded);
    folded.clear();
    if (!body.isEmpty()) {
      add(writer -> repeat(writer, times, body, firstDetector));
    }
  }

  ErrorModel toModel(int observables) {
    Writer writer = new Writer();
    writer.write(parts);
    if (observables > 0) {
      writer.model.observable(observables - 1);
    }
    return writer.model.build();
  }

  private static void repeat(
      Writer outer, long times, List<Consumer<Writer>> body, int firstDetector) {
    Writer pass = new Writer();
    pass.base = firstDetector;
    pass.write(body);
    pass.shift();
    outer.shift();
    outer.model.repeat(times, pass.model.build());
    outer.base += (int) (times * (pass.base - firstDetector));
  }

  private void add(Consumer<Writer> part) {
    parts.add(part);
    if (parts.size() % PARTS_BETWEEN_HEAP_CHECKS == 0) {
      Symptoms.requireRoom(32L * parts.size());
    }
  }
}
