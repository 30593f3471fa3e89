package io.kernelflux.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class CacheLocationTest {
  private static final Path ROOT = Path.of("root").toAbsolutePath();

  private final Properties properties = new Properties();
  private final Map<String, String> environment = new HashMap<>();

  @Test
  void eachPlatformHasItsOwnDefault() {
    properties.setProperty("user.home", ROOT.toString());
    environment.put("LOCALAPPDATA", ROOT.resolve("Local").toString());

    Map.of("Linux", ".cache", "Mac OS X", "Library/Caches", "Windows 11", "Local")
        .forEach(
            (system, caches) -> {
              properties.setProperty("os.name", system);
              assertThat(folder()).hasValue(ROOT.resolve(caches).resolve("kernelflux"));
            });
  }

  @Test
  void thePropertyOutranksTheVariableWhichOutranksXdg() {
    environment.put("XDG_CACHE_HOME", ROOT.toString());
    properties.setProperty(KernelCache.PROPERTY, " ");
    assertThat(folder()).hasValue(ROOT.resolve("kernelflux"));

    environment.put(CacheLocation.VARIABLE, "off");
    assertThat(folder()).isEmpty();

    properties.setProperty(KernelCache.PROPERTY, "root");
    assertThat(folder()).hasValue(ROOT);
  }

  @Test
  void aPlaceThatIsNoUsablePathMeansNoCache() {
    properties.setProperty("user.home", "?");
    environment.put("XDG_CACHE_HOME", "relative");
    assertThat(folder()).isEmpty();

    properties.setProperty(KernelCache.PROPERTY, "a\0b");
    assertThat(folder()).isEmpty();
  }

  private Optional<Path> folder() {
    return new CacheLocation(properties, environment).folder();
  }
}
