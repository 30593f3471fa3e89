package io.kernelflux.internal.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Kernel files and preludes on the class path. */
public final class Resources {
  private Resources() {}

  public static String read(Class<?> owner, String name) {
    try (InputStream resource = owner.getResourceAsStream(name)) {
      if (resource == null) {
        throw new IllegalArgumentException(
            "There is no resource \"" + name + "\" beside " + owner.getName() + ".");
      }
      return new String(resource.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the kernel file " + name + ".", e);
    }
  }
}
