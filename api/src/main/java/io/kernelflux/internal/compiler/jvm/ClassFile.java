package io.kernelflux.internal.compiler.jvm;

import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Vectors;
import io.kernelflux.internal.host.VectorSupport;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/** A kernel's class as bytes. Its table of lines has the source's. */
public final class ClassFile {
  private static final int HEADER_BYTES = 2;
  private static final int NO_VECTORS = 0;

  private final String name;
  private final byte[] bytes;
  private final ClassLoader parent;
  private final boolean usesSlab;
  private final int vectorWords;
  private volatile Class<? extends CompiledKernel> type;

  /** From what {@link #render} has given for the same kernel. */
  public ClassFile(String kernel, byte[] rendered, @Nullable Class<?> javaFunctions) {
    this.name = className(kernel);
    this.parent = (javaFunctions == null ? ClassFile.class : javaFunctions).getClassLoader();
    this.usesSlab = rendered[0] != 0;
    this.vectorWords = rendered[1];
    this.bytes = Arrays.copyOfRange(rendered, HEADER_BYTES, rendered.length);
    this.type = define();
  }

  /**
   * A kernel's class, after a byte that says whether it uses the {@link Slab}, and one with the
   * number of words in its vectors.
   *
   * @param javaFunctions the class whose static methods replace helpers, if there is one
   */
  public static byte[] render(String kernel, Unit unit, @Nullable Class<?> javaFunctions) {
    // Asking loads the Vector API, so only a kernel that needs it does.
    int words = Vectors.areUsedIn(unit) ? VectorSupport.words() : NO_VECTORS;
    Unit prepared = words == NO_VECTORS ? unit : Vectors.narrow(unit, words);
    if (!unit.indexed() && unit.lanes() > 1) {
      prepared = prepared.with(ShortLoops.writeOut(prepared.body()), prepared.helpers());
    }
    KernelClass renderer =
        new KernelClass(
            className(kernel), prepared, words, new JavaFunctions(javaFunctions, prepared));
    try {
      byte[] bytes = renderer.render();
      return ByteBuffer.allocate(HEADER_BYTES + bytes.length)
          .put((byte) (renderer.slab.exists() ? 1 : 0))
          .put((byte) words)
          .put(bytes)
          .array();
    } catch (MethodTooLargeException | ClassTooLargeException e) {
      throw new KernelCompileException(
          "Kernel " + kernel + " is too large for the JVM. Move parts of it into FUNCTIONs.", e);
    }
  }

  /** False if another process rendered it, for vectors of another width. */
  public boolean suitsThisJvm() {
    return vectorWords == NO_VECTORS || vectorWords == VectorSupport.words();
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
