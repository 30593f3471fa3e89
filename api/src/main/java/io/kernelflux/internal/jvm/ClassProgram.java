package io.kernelflux.internal.jvm;

import io.kernelflux.internal.compiler.jvm.ClassFile;
import io.kernelflux.internal.compiler.jvm.CompiledKernel;
import io.kernelflux.internal.compiler.jvm.Slab;
import io.kernelflux.internal.jvm.KernelProgram.Arguments;
import io.kernelflux.internal.kernel.KernelDefinition;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import reactor.core.Exceptions;

/** Runs a kernel as the class that it was rendered to, which the JIT treats like any other. */
final class ClassRunner implements KernelProgram.Runner {
  private static final MethodType RUN =
      MethodType.methodType(void.class, Object[].class, int.class, int.class);

  private final KernelDefinition kernel;
  private final ClassFile file;
  private final AtomicBoolean interrupted;

  /**
   * A handle keeps the JIT from inlining the kernel into each loop strategy's code, where some of
   * the copies run at half the speed.
   */
  private final MethodHandle run;

  /** One for each thread that has needed one. */
  private final @Nullable CompiledKernel[] instances;

  ClassRunner(KernelDefinition kernel, int threads, AtomicBoolean interrupted) {
    this.kernel = kernel;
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
  public void run(Arguments arguments, int from, int to, int iteration) {
    try {
      CompiledKernel instance = instance();
      instance.iteration = iteration;
      instance.groups = arguments.groups();
      if (kernel.hasAxes()) {
        runRows(instance, arguments.values(), from, to);
      } else if (file.usesSlab()) {
        runInSlab(instance, arguments.values(), from, to);
      } else {
        run.invokeExact(instance, arguments.values(), from, to);
      }
      if (instance.stopped) {
        instance.stopped = false;
        arguments.stop(iteration);
      }
    } catch (RuntimeException failure) {
      // Once a place has thrown often, the JIT leaves out the index and the line. So start afresh.
      file.redefine();
      throw kernel.fault(file.lineOf(failure), describe(failure), failure);
    } catch (Throwable fatal) {
      throw Exceptions.propagate(fatal);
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
