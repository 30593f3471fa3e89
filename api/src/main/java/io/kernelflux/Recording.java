package io.kernelflux;

import io.kernelflux.internal.kernel.Defined;
import io.kernelflux.internal.kernel.Definitions;
import io.kernelflux.internal.kernel.RecordingDefinition;
import java.util.List;

/**
 * A sequence of launches that is prepared once and replayed as one step: as a graph on CUDA, and as
 * launches with no wait between them elsewhere. Immutable, and holds nothing to close.
 */
public final class Recording extends Defined<RecordingDefinition> {
  private final List<Launch> launches;

  private Recording(List<Launch> launches) {
    super(new RecordingDefinition(Definitions.ofAll(launches)));
    this.launches = launches;
  }

  public static Recording of(Launch... launches) {
    return of(List.of(launches));
  }

  public static Recording of(List<Launch> launches) {
    return new Recording(List.copyOf(launches));
  }

  public List<Launch> launches() {
    return launches;
  }
}
