package io.kernelflux.cli.script;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A compiled single-file program, which runs in this JVM. */
final class Script extends ClassLoader {
  private final String source;
  private final String mainClass;
  private final Map<String, byte[]> classes;

  Script(String source, String mainClass, Map<String, byte[]> classes) {
    super(Script.class.getClassLoader());
    this.source = source;
    this.mainClass = mainClass;
    this.classes = classes;
  }

  /**
   * Returns what main threw. Otherwise it waits, as Java does, for the threads that main started.
   */
  Optional<Throwable> run(String[] arguments) throws InterruptedException {
    Set<Thread> others = Thread.getAllStackTraces().keySet();
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(this);
    try {
      Class<?> type = loadClass(mainClass);
      Method main = mainOf(type);
      main.setAccessible(true);
      Object instance = Modifier.isStatic(main.getModifiers()) ? null : instanceOf(type);
      main.invoke(
          instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
      return Optional.ofNullable(thrown.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          source + ": cannot start " + mainClass + ". Make its main static.", e);
    } finally {
      Thread.currentThread().setContextClassLoader(context);
    }
    for (Optional<Thread> left = startedSince(others);
        left.isPresent();
        left = startedSince(others)) {
      left.get().join();
    }
    return Optional.empty();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = classes.get(name);
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, bytes, 0, bytes.length);
  }

  private Method mainOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(method -> method.getName().equals("main"))
        .filter(
            method ->
                method.getParameterCount() == 0
                    || Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class}))
        .max(Comparator.comparingInt(Method::getParameterCount))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    source + ": its first class, " + mainClass + ", has no main(String[] args)."));
  }

  private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  private static Optional<Thread> startedSince(Set<Thread> others) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !thread.isDaemon() && !others.contains(thread))
        .findAny();
  }
}
