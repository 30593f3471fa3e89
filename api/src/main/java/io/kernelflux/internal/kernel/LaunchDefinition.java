package io.kernelflux.internal.kernel;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.internal.compiler.front.Signature.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A launch, as the library sees it. Each argument has its parameter's exact type.
 *
 * @param shape the hash of a {@link JobShape} of this launch alone
 * @param largestOperandBytes the size of its largest buffer or constant
 */
public record LaunchDefinition(
    KernelDefinition kernel,
    int groups,
    List<Object> arguments,
    long shape,
    long largestOperandBytes) {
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

  /** Adds the length of each buffer and constant, in order. */
  public void addLengthsTo(List<Object> list) {
    List<Parameter> parameters = kernel.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).access() != Access.SCALAR) {
        list.add(lengthOf(arguments.get(i)));
      }
    }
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
    JobShape shape = new JobShape(kernel, groups);
    long largest = 0;
    for (int i = 0; i < given.length; i++) {
      Parameter parameter = parameters.get(i);
      Object argument =
          parameter.accept(Objects.requireNonNull(given[i], parameter.name()), kernel.name());
      arguments[i] = argument;
      if (parameter.access() == Access.SCALAR) {
        shape.addScalar(argument);
        continue;
      }
      largest = Math.max(largest, lengthOf(argument) * parameter.type().bytes());
      for (int earlier = 0; earlier < i; earlier++) {
        if (arguments[earlier] == argument) {
          requireNoAlias(kernel, parameters.get(earlier), parameter);
        }
      }
    }
    for (int axis = 0; axis < sizes.size(); axis++) {
      arguments[given.length + axis] = sizes.get(axis);
      shape.addSize(sizes.get(axis));
    }
    return new LaunchDefinition(kernel, groups, Arrays.asList(arguments), shape.hash(), largest);
  }

  private static long lengthOf(Object operand) {
    return operand instanceof ConstantDefinition<?> constant
        ? constant.length()
        : ((DeviceBuffer<?>) operand).length();
  }

  private static void requireNoAlias(KernelDefinition kernel, Parameter first, Parameter second) {
    if (first.access() != Access.IN || second.access() != Access.IN) {
      throw new IllegalArgumentException(
          "Kernel %s was given one buffer for both \"%s\" and \"%s\". Only IN parameters may share."
              .formatted(kernel.name(), first, second));
    }
  }
}
