package io.kernelflux;

import io.kernelflux.internal.kernel.RecordingDefinition;
import java.util.List;

/**
 * A sequence of launches that is prepared once and replayed as one step: as a graph on CUDA, and as
 * launches with no wait between them elsewhere. Immutable, and holds nothing to close.
 */
public interface Recording {
  static Recording of(Launch... launches) {
    return of(List.of(launches));
  }

  static Recording of(List<Launch> launches) {
    return new RecordingDefinition(launches);
  }

  List<Launch> launches();
}
