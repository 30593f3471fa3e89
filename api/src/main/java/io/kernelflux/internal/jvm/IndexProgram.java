package io.kernelflux.internal.jvm;

import io.kernelflux.DeviceException;
import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.spi.IndexSource;
import io.kernelflux.internal.spi.KernelCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.InternalCompilerException;
import org.codehaus.commons.compiler.Location;
import org.codehaus.janino.SimpleCompiler;
import org.jspecify.annotations.Nullable;
import reactor.core.Exceptions;

/** An index kernel, compiled by Janino to a Java loop that the JIT then treats like any other. */
final class IndexProgram extends KernelProgram {
  /** A shorter part takes less time than rousing another thread. */
  private static final long SHORTEST_PART_NANOS = 10_000;

  /** The fewest indices in a part, until one has been timed. */
  private static final int FIRST_GRAIN = 2048;

  /** A kernel that had little to do last time may have much to do now. */
  private static final int COARSEST_GRAIN = 1 << 16;

  private static final String CLASS_NAME = "CompiledKernel";
  private static final MethodType RUN =
      MethodType.methodType(
          void.class, Object[].class, int.class, int.class, int.class, int[].class);

  private final IndexSource source;

  /**
   * A handle keeps the JIT from inlining the kernel into each loop strategy's code, where some of
   * the copies run at half the speed.
   */
  private final MethodHandle function;

  /** The fewest indices worth a part, going by the latest part. Racy, and only a hint. */
  private int grain = FIRST_GRAIN;

  IndexProgram(KernelCode code, IndexSource source, int threads) {
    super(code, threads);
    this.source = source;
    this.function = compile();
  }

  @Override
  int argumentCount() {
    return code.parameters().size() + 1;
  }

  @Override
  public JvmBinding bind(int groups, List<Object> arguments) {
    Object[] values = unwrap(arguments);
    int[] control = control(values);
    int indices = (Integer) values[argumentCount() - 1];
    Split.Body body =
        (from, to, iteration) -> {
          long start = System.nanoTime();
          run(values, from, to, iteration, control);
          noteSpeed(to - from, System.nanoTime() - start);
        };
    return () -> split(indices, grain, control, body);
  }

  private void run(Object[] values, int from, int to, int iteration, int @Nullable [] control) {
    try {
      function.invokeExact(values, from, to, iteration, control);
    } catch (RuntimeException | StackOverflowError failure) {
      throw new DeviceException(
          "Kernel " + code.entry() + " failed" + where(failure) + ": " + failure, failure);
    } catch (Throwable fatal) {
      throw Exceptions.propagate(fatal);
    }
  }

  private void noteSpeed(int indices, long nanos) {
    long worthAPart = SHORTEST_PART_NANOS * indices / Math.max(nanos, 1);
    int next = (int) Math.max(1, Math.min(worthAPart, COARSEST_GRAIN));
    if (next != grain) {
      grain = next;
    }
  }

  /** A hot loop's repeated errors lose their stack trace, and with it the line. */
  private String where(Throwable failure) {
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (frame.getClassName().equals(CLASS_NAME)) {
        return " at " + source.locate(frame.getLineNumber());
      }
    }
    return "";
  }

  private MethodHandle compile() {
    SimpleCompiler compiler = new SimpleCompiler();
    compiler.setParentClassLoader(IndexFunction.class.getClassLoader());
    compiler.setDebuggingInformation(true, true, false);
    String head = "public final class " + CLASS_NAME + " extends " + IndexFunction.class.getName();
    try {
      compiler.cook(code.entry(), head + " {" + source.classBody() + "}");
      Object kernel =
          compiler.getClassLoader().loadClass(CLASS_NAME).getConstructor().newInstance();
      return MethodHandles.lookup().findVirtual(IndexFunction.class, "kf_run", RUN).bindTo(kernel);
    } catch (CompileException e) {
      Location at = e.getLocation();
      String message = String.valueOf(e.getMessage());
      throw refusal(
          at == null
              ? message
              : source.locate(at.getLineNumber()) + message.replace(at.toString(), ""),
          e);
    } catch (InternalCompilerException | VerifyError e) {
      throw refusal("is a variable read before it has a value? " + e.getMessage(), e);
    } catch (ReflectiveOperationException e) {
      throw refusal(e.toString(), e);
    }
  }

  private KernelCompileException refusal(String reason, Throwable cause) {
    return new KernelCompileException(
        "Kernel " + code.entry() + " does not compile for \"jvm\".\n" + reason, cause);
  }
}
