package io.kernelflux.conformance;

import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The JVM driver, described as a GPU. It runs a kernel that drives a loop by way of its phases. */
final class PosingAsGpu {
  private record Chunk(List<Program.Binding> phases, Memory control, int iterations)
      implements Program.Binding {}

  private record ChunkProgram(List<KernelCode> codes, List<Program> phases) implements Program {
    /** For each phase its groups and arguments, and then the control buffer and the iterations. */
    @Override
    public Binding bind(int groups, List<Object> arguments) {
      int controlAt = codes.stream().mapToInt(ChunkProgram::argumentsOf).sum();
      Memory control = (Memory) arguments.get(controlAt);
      List<Binding> bound = new ArrayList<>();
      int at = 0;
      for (int i = 0; i < phases.size(); i++) {
        int end = at + argumentsOf(codes.get(i));
        List<Object> own = new ArrayList<>(arguments.subList(at + 1, end));
        own.add(control);
        bound.add(phases.get(i).bind((Integer) arguments.get(at), own));
        at = end;
      }
      return new Chunk(bound, control, (Integer) arguments.get(controlAt + 1));
    }

    @Override
    public void unload() {}

    private static int argumentsOf(KernelCode phase) {
      return 1 + phase.parameters().size() + (phase.indexSource() == null ? 0 : 1);
    }
  }

  private record Skipped() implements Program, Program.Binding {
    @Override
    public Binding bind(int groups, List<Object> arguments) {
      return this;
    }

    @Override
    public void unload() {}
  }

  private PosingAsGpu() {}

  /** It skips the kernels named, whose twins cannot read the tables that a GPU is given. */
  static Driver of(
      Driver jvm,
      List<LoopStrategy> strategies,
      Set<String> skipped,
      Consumer<KernelCode> onCompile) {
    DeviceInfo gpu =
        new DeviceInfo("gpu", "GPU", DeviceInfo.Type.GPU, 2, 1 << 26, 1 << 26, strategies);
    List<Stream> streams = jvm.streams().stream().map(PosingAsGpu::runningChunks).toList();
    return proxy(
        Driver.class,
        (self, method, arguments) ->
            switch (method.getName()) {
              case "info" -> gpu;
              case "streams" -> streams;
              case "compile" -> {
                KernelCode code = (KernelCode) arguments[0];
                onCompile.accept(code);
                yield skipped.contains(code.entry()) ? new Skipped() : compile(jvm, code);
              }
              default -> method.invoke(jvm, arguments);
            });
  }

  private static Program compile(Driver jvm, KernelCode code) {
    return code.phases().isEmpty()
        ? jvm.compile(code)
        : new ChunkProgram(code.phases(), code.phases().stream().map(jvm::compile).toList());
  }

  private static Stream runningChunks(Stream jvm) {
    return proxy(
        Stream.class,
        (self, method, arguments) -> {
          if (arguments != null && arguments[0] instanceof Chunk chunk) {
            jvm.iterate(
                chunk.phases(), chunk.control(), (Integer) arguments[1], chunk.iterations());
            return null;
          }
          boolean skipped = arguments != null && arguments[0] instanceof Skipped;
          return skipped ? null : method.invoke(jvm, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
