package io.kernelflux.internal.cache;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** Where the cache belongs, given a process's system properties and environment. */
record CacheLocation(Properties properties, Map<String, String> environment) {
  static final String VARIABLE = "KERNELFLUX_CACHE";

  /** Empty if the cache is off or has no place. A blank setting counts as unset. */
  Optional<Path> folder() {
    String property = properties.getProperty(KernelCache.PROPERTY, "");
    String setting = property.isBlank() ? environment.getOrDefault(VARIABLE, "") : property;
    if (setting.isBlank()) {
      return absolute(environment.getOrDefault("XDG_CACHE_HOME", ""))
          .or(this::platformCaches)
          .map(caches -> caches.resolve("kernelflux"));
    }
    return setting.strip().equalsIgnoreCase("off")
        ? Optional.empty()
        : parse(setting).map(Path::toAbsolutePath);
  }

  private Optional<Path> platformCaches() {
    String system = properties.getProperty("os.name", "");
    if (system.startsWith("Windows")) {
      return absolute(environment.getOrDefault("LOCALAPPDATA", ""));
    }
    // A user with no home, as in some containers, has "?" here.
    return absolute(properties.getProperty("user.home", ""))
        .map(home -> home.resolve(system.startsWith("Mac") ? "Library/Caches" : ".cache"));
  }

  private static Optional<Path> absolute(String path) {
    return parse(path).filter(Path::isAbsolute);
  }

  private static Optional<Path> parse(String path) {
    try {
      return Optional.of(Path.of(path));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
