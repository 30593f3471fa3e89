package io.kernelflux.internal.check;

import io.kernelflux.internal.cache.CacheKey;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.device.Discovery.Found;
import io.kernelflux.internal.spi.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Which devices have passed which parts of the check, by device, driver and library version. A pass
 * counts only for its own part, so that a program with one pipeline cannot vouch for the others.
 * Its methods block.
 *
 * @param unsaved the verdicts that the cache could not keep
 */
public record Verdicts(
    KernelCache cache,
    Map<List<String>, Boolean> unsaved,
    String library,
    List<KnownAnswers> parts) {
  private static final Map<List<String>, Boolean> UNSAVED = new ConcurrentHashMap<>();

  /** For this process's cache folder, and the pipelines on its class path. */
  public static Verdicts configured() {
    Stream<KnownAnswers> pipelines =
        ServiceLoader.load(KnownAnswers.class, KnownAnswers.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get);
    return new Verdicts(
        KernelCache.configured(),
        UNSAVED,
        Resources.read(Verdicts.class, "version.txt").strip(),
        Stream.concat(Stream.of(new RuntimeAnswers()), pipelines).toList());
  }

  public boolean hasPassed(Found device) {
    return parts.stream()
        .map(part -> subject(device, part))
        .allMatch(subject -> unsaved.getOrDefault(subject, saved(subject).orElse(false)));
  }

  /** Replaces any earlier verdict, and says whether other processes will see this one. */
  boolean record(Found device, KnownAnswers part, boolean passed) {
    List<String> subject = subject(device, part);
    cache.store(keyOf(subject), () -> new byte[] {(byte) (passed ? 1 : 0)});
    boolean kept = saved(subject).equals(Optional.of(passed));
    if (kept) {
      unsaved.remove(subject);
    } else {
      unsaved.put(subject, passed);
    }
    return kept;
  }

  private Optional<Boolean> saved(List<String> subject) {
    return cache.load(keyOf(subject), verdict -> verdict[0] == 1);
  }

  private List<String> subject(Found device, KnownAnswers part) {
    return List.of(
        "check",
        device.info().id(),
        device.info().name(),
        device.info().strategies().toString(),
        device.driver(),
        library,
        part.part());
  }

  private static CacheKey keyOf(List<String> subject) {
    return new CacheKey(subject.toArray(String[]::new));
  }
}
