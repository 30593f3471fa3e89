package io.kernelflux.internal.compiler.jvm;

import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Vectors;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/** A kernel's class as bytes. Its table of lines has the source's. */
public final class ClassFile {
  private final String name;
  private final byte[] bytes;
  private final ClassLoader parent;
  private final boolean usesSlab;

  /**
   * Renders a kernel.
   *
   * @param vectorWords how many longs a vector has, or 1 for none; asked only if there is a need
   * @param javaFunctions the class whose static methods replace helpers, if there is one
   */
  public ClassFile(
      String kernel, Unit unit, IntSupplier vectorWords, @Nullable Class<?> javaFunctions) {
    this.name = "kernel_" + kernel;
    this.parent = (javaFunctions == null ? ClassFile.class : javaFunctions).getClassLoader();
    int words = Vectors.areUsedIn(unit) ? vectorWords.getAsInt() : Vectors.WORDS;
    Unit narrow = words == Vectors.WORDS ? unit : Vectors.narrow(unit, words);
    KernelClass rendered =
        new KernelClass(name, narrow, words, new JavaFunctions(javaFunctions, narrow));
    this.usesSlab = rendered.slab().exists();
    try {
      this.bytes = rendered.render();
    } catch (MethodTooLargeException | ClassTooLargeException e) {
      throw new KernelCompileException(
          "Kernel " + kernel + " is too large for the JVM. Move parts of it into FUNCTIONs.", e);
    }
  }

  /** Whether each run must hold a slot of the {@link Slab}. */
  public boolean usesSlab() {
    return usesSlab;
  }

  /** Defines the class anew, with a loader of its own, so that it can be unloaded. */
  public Class<? extends CompiledKernel> define() {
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
}
