package io.kernelflux.internal.kernel;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.internal.compiler.front.Signature.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A launch, as the library sees it. Each argument has its parameter's exact type. */
public record LaunchDefinition(KernelDefinition kernel, int groups, List<Object> arguments) {

  /** A buffer, and the access that a kernel declares for it. */
  public record Operand(DeviceBuffer<?> buffer, Access access) {}

  public List<Operand> operands() {
    List<Operand> operands = new ArrayList<>();
    for (int i = 0; i < kernel.parameters().size(); i++) {
      if (arguments.get(i) instanceof DeviceBuffer<?> buffer) {
        operands.add(new Operand(buffer, kernel.parameters().get(i).access()));
      }
    }
    return operands;
  }

  public List<ConstantDefinition<?>> constants() {
    List<ConstantDefinition<?>> constants = new ArrayList<>(0);
    for (Object argument : arguments) {
      if (argument instanceof ConstantDefinition<?> constant) {
        constants.add(constant);
      }
    }
    return constants;
  }

  /** The length of each buffer and constant, in order. */
  public List<Long> lengths() {
    List<Long> lengths = new ArrayList<>();
    for (Object argument : arguments) {
      if (argument instanceof DeviceBuffer<?> buffer) {
        lengths.add(buffer.length());
      } else if (argument instanceof ConstantDefinition<?> constant) {
        lengths.add((long) constant.length());
      }
    }
    return lengths;
  }

  /** The size of its largest buffer or constant. */
  public long largestOperandBytes() {
    long largest = 0;
    for (Object argument : arguments) {
      if (argument instanceof DeviceBuffer<?> buffer) {
        largest = Math.max(largest, buffer.length() * buffer.type().bytes());
      } else if (argument instanceof ConstantDefinition<?> constant) {
        largest = Math.max(largest, constant.bytes());
      }
    }
    return largest;
  }

  /** Checks the arguments. An index kernel takes its sizes after them. */
  public static LaunchDefinition checked(
      KernelDefinition kernel, int groups, List<Integer> sizes, Object[] given) {
    List<Parameter> parameters = kernel.parameters();
    if (given.length != parameters.size()) {
      throw new IllegalArgumentException(
          "Kernel %s takes %d arguments, %s, but was given %d."
              .formatted(kernel.name(), parameters.size(), parameters, given.length));
    }
    Object[] arguments = new Object[given.length + sizes.size()];
    for (int i = 0; i < given.length; i++) {
      Parameter parameter = parameters.get(i);
      arguments[i] =
          parameter.accept(Objects.requireNonNull(given[i], parameter.name()), kernel.name());
      for (int earlier = 0; earlier < i; earlier++) {
        if (arguments[earlier] == arguments[i]) {
          requireNoAlias(kernel, parameters.get(earlier), parameter);
        }
      }
    }
    System.arraycopy(sizes.toArray(), 0, arguments, given.length, sizes.size());
    return new LaunchDefinition(kernel, groups, List.of(arguments));
  }

  private static void requireNoAlias(KernelDefinition kernel, Parameter first, Parameter second) {
    if (first.access() != Access.SCALAR
        && (first.access() != Access.IN || second.access() != Access.IN)) {
      throw new IllegalArgumentException(
          "Kernel %s was given one buffer for both \"%s\" and \"%s\". Only IN parameters may share."
              .formatted(kernel.name(), first, second));
    }
  }
}
