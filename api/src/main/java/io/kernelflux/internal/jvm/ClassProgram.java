package io.kernelflux.internal.jvm;

import io.kernelflux.internal.compiler.jvm.ClassFile;
import io.kernelflux.internal.compiler.jvm.CompiledKernel;
import io.kernelflux.internal.compiler.jvm.Slab;
import io.kernelflux.internal.spi.KernelCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import reactor.core.Exceptions;

/** Runs a kernel as the class that it was rendered to, which the JIT treats like any other. */
final class ClassProgram extends JvmProgram {
  private static final MethodType RUN =
      MethodType.methodType(void.class, Object[].class, int.class, int.class);

  /** A shorter part takes less time than rousing another thread. */
  private static final long SHORTEST_PART_NANOS = 10_000;

  /** The fewest indices in a part, until one has been timed. */
  private static final int FIRST_GRAIN = 2048;

  /** A kernel that had little to do last time may have much to do now. */
  private static final int COARSEST_GRAIN = 1 << 16;

  private final boolean isIndexed;
  private final boolean hasAxes;
  private final ClassFile file;
  private final AtomicBoolean interrupted;

  /**
   * A handle keeps the JIT from inlining the kernel into each loop strategy's code, where some of
   * the copies run at half the speed.
   */
  private final MethodHandle run;

  /** One for each thread that has needed one. */
  private final @Nullable CompiledKernel[] instances;

  ClassProgram(KernelCode code, int threads, AtomicBoolean interrupted) {
    super(code);
    this.isIndexed = kernel.isIndexed();
    this.hasAxes = kernel.hasAxes();
    this.grain = isIndexed ? FIRST_GRAIN : 1;
    this.interrupted = interrupted;
    this.file = ClassCache.classOf(kernel);
    this.instances = new CompiledKernel[threads];
    try {
      this.run = MethodHandles.lookup().findVirtual(CompiledKernel.class, "run", RUN);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  @Override
  void run(JvmBinding launch, int from, int to, int iteration) {
    long start = isIndexed ? System.nanoTime() : 0;
    try {
      CompiledKernel instance = instance();
      instance.iteration = iteration;
      instance.groups = launch.groups;
      if (hasAxes) {
        runRows(instance, launch.values, from, to);
      } else if (file.usesSlab()) {
        runInSlab(instance, launch.values, from, to);
      } else {
        run.invokeExact(instance, launch.values, from, to);
      }
      if (instance.stopped) {
        instance.stopped = false;
        launch.stop(iteration);
      }
    } catch (RuntimeException failure) {
      // Once a place has thrown often, the JIT leaves out the index and the line. So start afresh.
      file.redefine();
      throw kernel.fault(file.lineOf(failure), describe(failure), failure);
    } catch (Throwable fatal) {
      throw Exceptions.propagate(fatal);
    }
    if (isIndexed) {
      noteSpeed(to - from, System.nanoTime() - start);
    }
  }

  private void noteSpeed(int indices, long nanos) {
    long worthAPart = SHORTEST_PART_NANOS * indices / Math.max(nanos, 1);
    int next = (int) Math.max(1, Math.min(worthAPart, COARSEST_GRAIN));
    if (next != grain) {
      grain = next;
    }
  }

  private void runInSlab(CompiledKernel instance, Object[] values, int from, int to)
      throws Throwable {
    instance.slot = Slab.take(Team.threadNumber());
    try {
      run.invokeExact(instance, values, from, to);
    } finally {
      Slab.giveBack(instance.slot);
    }
  }

  private void runRows(CompiledKernel instance, Object[] values, int from, int to)
      throws Throwable {
    int width = (Integer) values[kernel.parameters().size() + 1];
    int height = (Integer) values[kernel.parameters().size() + 2];
    for (int first = from, row = from / width; first < to; row++) {
      instance.rowStart = row * width;
      instance.y = row % height;
      instance.z = row / height;
      int end = Math.min(to, instance.rowStart + width);
      run.invokeExact(instance, values, first, end);
      first = end;
    }
  }

  private CompiledKernel instance() throws ReflectiveOperationException {
    int thread = Team.threadNumber();
    CompiledKernel instance = instances[thread];
    if (instance == null || instance.getClass() != file.type()) {
      instance = file.type().getConstructor().newInstance();
      instance.interrupted = interrupted;
      instances[thread] = instance;
    }
    return instance;
  }

  private static String describe(RuntimeException failure) {
    String message = failure.getMessage();
    if (failure instanceof IndexOutOfBoundsException && message != null) {
      return message.replace("Index", "index");
    }
    if (failure instanceof CancellationException) {
      return "it had not ended when its device was closed";
    }
    return failure instanceof ArithmeticException ? "integer division by zero" : failure.toString();
  }
}
