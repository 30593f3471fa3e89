package io.kernelflux.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.internal.cache.CacheKey;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.compiler.front.Settings;
import io.kernelflux.internal.compiler.jvm.ClassFile;
import io.kernelflux.internal.host.VectorSupport;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.spi.KernelCode;
import java.io.File;
import java.net.URLDecoder;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    Settings settings = kernel.settings();
    Class<?> javaFunctions = kernel.substitutes().javaFunctions();
    // Asking loads the Vector API, so only a kernel that may need it does.
    boolean mayUseVectors =
        settings.source().texts().stream()
            .anyMatch(text -> text.contains("512") || text.contains("Words"));
    int words = mayUseVectors ? VectorSupport.words() : 1;
    List<String> parts = new ArrayList<>(settings.source().texts());
    Runtime runtime = Runtime.getRuntime(); // The slab's size follows from it.
    for (Object part :
        Arrays.asList(
            BUILD,
            new TreeMap<>(settings.types()),
            settings.lanes(),
            settings.checked(),
            words,
            runtime.availableProcessors(),
            runtime.maxMemory())) {
      parts.add(String.valueOf(part));
    }
    new TreeMap<>(settings.constants())
        .forEach(
            (name, value) ->
                parts.addAll(List.of(name, value.getClass().getName(), value.toString())));
    if (javaFunctions != null) {
      Arrays.stream(javaFunctions.getMethods()).map(Object::toString).sorted().forEach(parts::add);
    }
    KernelCache cache = BUILD == null ? KernelCache.OFF : KernelCache.configured();
    CacheKey key = new CacheKey(parts.toArray(String[]::new));
    byte[] rendered = cache.load(key, kept -> kept).orElse(null);
    if (rendered == null) {
      byte[] made =
          ClassFile.render(kernel.name(), kernel.parse(kernel.lanes()), words, javaFunctions);
      cache.store(key, () -> made);
      rendered = made;
    }
    return new ClassFile(kernel.name(), rendered, javaFunctions);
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
