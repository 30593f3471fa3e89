package io.kernelflux.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.internal.cache.CacheKey;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.compiler.front.Settings;
import io.kernelflux.internal.compiler.jvm.ClassFile;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.spi.KernelCode;
import java.io.File;
import java.net.URLDecoder;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps kernels' classes for all devices, and on disk, since a cold JVM takes half of a short
 * command to render them.
 */
final class ClassCache {
  /** Tells this build of the compiler from any other, or is null unless it comes from a jar. */
  private static final @Nullable String BUILD = build();

  private static final int MAX_SHARED = 512;

  /** Devices share a class, and so what the JIT has made of it. Least recently used first. */
  private static final Map<KernelCode.Body, ClassFile> SHARED =
      new LinkedHashMap<>(16, 0.75f, true);

  private ClassCache() {}

  /** Blocking. */
  static ClassFile classOf(KernelDefinition kernel) {
    KernelCode.Body key = kernel.plainCode().body();
    ClassFile known;
    synchronized (SHARED) {
      known = SHARED.get(key);
    }
    ClassFile file = known != null ? known : loadOrRender(kernel);
    synchronized (SHARED) {
      SHARED.put(key, file);
      if (SHARED.size() > MAX_SHARED) {
        SHARED.remove(SHARED.keySet().iterator().next());
      }
    }
    return file;
  }

  private static ClassFile loadOrRender(KernelDefinition kernel) {
    Class<?> javaFunctions = kernel.substitutes().javaFunctions();
    Function<byte[], ClassFile> define =
        bytes -> new ClassFile(kernel.name(), bytes, javaFunctions);
    KernelCache cache = BUILD == null ? KernelCache.OFF : KernelCache.configured();
    CacheKey key = keyOf(kernel.settings(), javaFunctions);
    Optional<ClassFile> kept = cache.load(key, define).filter(ClassFile::suitsThisJvm);
    if (kept.isPresent()) {
      return kept.get();
    }
    byte[] rendered = ClassFile.render(kernel.name(), kernel.parse(kernel.lanes()), javaFunctions);
    cache.store(key, () -> rendered);
    return define.apply(rendered);
  }

  private static CacheKey keyOf(Settings settings, @Nullable Class<?> javaFunctions) {
    List<Object> parts = new ArrayList<>(settings.source().texts());
    Collections.addAll(
        parts, BUILD, new TreeMap<>(settings.types()), settings.lanes(), settings.checked());
    // The slab's size follows from these.
    Runtime runtime = Runtime.getRuntime();
    Collections.addAll(parts, runtime.availableProcessors(), runtime.maxMemory());
    new TreeMap<>(settings.constants())
        .forEach((name, value) -> Collections.addAll(parts, name, value.getClass(), value));
    if (javaFunctions != null) {
      Arrays.stream(javaFunctions.getMethods()).map(Object::toString).sorted().forEach(parts::add);
    }
    return new CacheKey(parts.stream().map(String::valueOf).toArray(String[]::new));
  }

  private static @Nullable String build() {
    CodeSource origin = ClassCache.class.getProtectionDomain().getCodeSource();
    File jar =
        origin == null || origin.getLocation() == null
            ? null
            : new File(URLDecoder.decode(origin.getLocation().getPath(), UTF_8));
    return jar != null && jar.isFile()
        ? String.join(
            " ", jar.getPath(), Long.toString(jar.length()), Long.toString(jar.lastModified()))
        : null;
  }
}
