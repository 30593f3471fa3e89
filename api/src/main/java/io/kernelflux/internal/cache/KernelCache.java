package io.kernelflux.internal.cache;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.DeviceMemoryException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.util.Loggers;

/**
 * Keeps what a compiler has made. Threads and processes may share a folder, and whatever goes wrong
 * with it costs only a compilation. Its methods block.
 */
public final class KernelCache {
  /** The system property that names the folder, or is {@code off}. */
  public static final String PROPERTY = "kernelflux.cache";

  /** Finds nothing and keeps nothing. */
  public static final KernelCache OFF = new KernelCache(null);

  private static final long MAX_BYTES = 256 << 20;

  private final @Nullable CacheFolder folder;

  KernelCache(@Nullable CacheFolder folder) {
    this.folder = folder;
  }

  /** The cache that this process's properties and environment ask for. */
  public static KernelCache configured() {
    return new CacheLocation(System.getProperties(), System.getenv())
        .folder()
        .map(KernelCache::in)
        .orElse(OFF);
  }

  /** A cache in this folder, which is made when it is first needed. */
  public static KernelCache in(Path folder) {
    return new KernelCache(new CacheFolder(folder, MAX_BYTES));
  }

  /**
   * Loads the binary that is kept under this key.
   *
   * @param loader gives it to the driver, and throws a {@link DeviceException} if that rejects it
   * @return empty if there is no sound entry or the driver rejects it: compile, and {@link #store}
   */
  public <P> Optional<P> load(CacheKey key, Function<byte[], P> loader) {
    if (folder == null) {
      return Optional.empty();
    }
    try {
      return folder.read(key).flatMap(key::unpack).map(loader);
    } catch (DeviceLostException | DeviceMemoryException notTheEntrysFault) {
      throw notTheEntrysFault;
    } catch (IOException | DeviceException e) {
      Loggers.getLogger(KernelCache.class).debug("A cached kernel did not load.", e);
      return Optional.empty();
    }
  }

  /**
   * Keeps a binary, in place of any under the same key.
   *
   * @param binary asked only if there is somewhere to keep it, since a driver may take long
   */
  public void store(CacheKey key, Supplier<byte[]> binary) {
    try {
      if (folder != null && folder.prepare()) {
        folder.write(key, key.pack(binary.get()));
      }
    } catch (IOException | DeviceException e) {
      Loggers.getLogger(KernelCache.class).debug("A kernel was not cached.", e);
    }
  }
}
