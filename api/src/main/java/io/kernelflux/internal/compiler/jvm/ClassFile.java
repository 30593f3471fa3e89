package io.kernelflux.internal.compiler.jvm;

import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/** A kernel's class as bytes. Its table of lines has the source's. */
public final class ClassFile {
  private final String name;
  private final byte[] bytes;
  private final ClassLoader parent;
  private final boolean usesSlab;
  private volatile Class<? extends CompiledKernel> type;

  /** From what {@link #render} has given for the same kernel. */
  public ClassFile(String kernel, byte[] rendered, @Nullable Class<?> javaFunctions) {
    this.name = className(kernel);
    this.parent = (javaFunctions == null ? ClassFile.class : javaFunctions).getClassLoader();
    this.bytes = Arrays.copyOf(rendered, rendered.length - 1);
    this.usesSlab = rendered[bytes.length] != 0;
    this.type = define();
  }

  /**
   * A kernel's class, and then a byte that says whether it uses the {@link Slab}.
   *
   * @param vectorWords how many longs a vector has, or 1 for none
   * @param javaFunctions the class whose static methods replace helpers, if there is one
   */
  public static byte[] render(
      String kernel, Unit unit, int vectorWords, @Nullable Class<?> javaFunctions) {
    Unit narrow = Vectors.areUsedIn(unit) ? Vectors.narrow(unit, vectorWords) : unit;
    KernelClass renderer =
        new KernelClass(
            className(kernel), narrow, vectorWords, new JavaFunctions(javaFunctions, narrow));
    try {
      byte[] bytes = renderer.render();
      byte[] rendered = Arrays.copyOf(bytes, bytes.length + 1);
      rendered[bytes.length] = (byte) (renderer.slab().exists() ? 1 : 0);
      return rendered;
    } catch (MethodTooLargeException | ClassTooLargeException e) {
      throw new KernelCompileException(
          "Kernel " + kernel + " is too large for the JVM. Move parts of it into FUNCTIONs.", e);
    }
  }

  /** Whether each run must hold a slot of the {@link Slab}. */
  public boolean usesSlab() {
    return usesSlab;
  }

  public Class<? extends CompiledKernel> type() {
    return type;
  }

  /** Replaces the class with one of which the JIT knows nothing. */
  public void redefine() {
    type = define();
  }

  /** Each has a loader of its own, so that it can be unloaded. */
  private Class<? extends CompiledKernel> define() {
    class Loader extends ClassLoader {
      Loader() {
        super(ClassFile.this.parent);
      }

      Class<?> define() {
        return defineClass(name, bytes, 0, bytes.length);
      }
    }
    return new Loader().define().asSubclass(CompiledKernel.class);
  }

  /** The source's line at which the kernel threw this, or 0 if that is not known. */
  public int lineOf(Throwable failure) {
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (frame.getClassName().equals(name)) {
        return Math.max(frame.getLineNumber(), 0);
      }
    }
    return 0;
  }

  private static String className(String kernel) {
    return "kernel_" + kernel;
  }
}
