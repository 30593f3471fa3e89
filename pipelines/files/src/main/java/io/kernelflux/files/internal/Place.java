package io.kernelflux.files.internal;

import io.kernelflux.FileFormatException;
import java.util.Locale;

/** A line and column of a source, both counted from 1, or 0 if it has none. */
public record Place(Source source, long line, long column) {
  public FileFormatException error(String problem) {
    return new FileFormatException(source.name(), line, column, problem);
  }

  /** Fills the template in the same way in every locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  public FileFormatException error(String template, Object... values) {
    return error(String.format(Locale.ROOT, template, values));
  }

  /** Refuses something that is over the source's limit. */
  public void checkLimit(String what, long bytes) {
    if (bytes > source.maxBytes()) {
      throw error(
          "%s takes at least %,d bytes, but the limit is %,d.", what, bytes, source.maxBytes());
    }
  }
}
