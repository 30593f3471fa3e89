package io.kernelflux.internal.compiler.jvm;

import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.compiler.tree.Helper;
import io.kernelflux.internal.compiler.tree.Unit;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The public static methods of a class, each of which replaces the helper of its name. */
final class JavaFunctions {
  private final @Nullable Class<?> owner;
  private final Set<String> names = new HashSet<>();

  /**
   * Matches the methods with a kernel's helpers.
   *
   * @throws KernelCompileException if a helper's types are not its method's, or none is replaced
   */
  JavaFunctions(@Nullable Class<?> owner, Unit unit) {
    this.owner = owner;
    if (owner == null) {
      return;
    }
    for (Method method : owner.getMethods()) {
      for (Helper helper :
          Modifier.isStatic(method.getModifiers()) ? unit.helpers() : List.<Helper>of()) {
        if (helper.name().equals(method.getName())) {
          requireSameTypes(method, helper);
          names.add(helper.name());
        }
      }
    }
    if (names.isEmpty() || !Modifier.isPublic(owner.getModifiers())) {
      throw new KernelCompileException(
          owner.getName()
              + " must be public, with a public static method for a FUNCTION that is not inlined.");
    }
  }

  /** The internal name of the class whose method replaces the helper, if one does. */
  @Nullable String ownerOf(Helper helper) {
    return owner != null && names.contains(helper.name())
        ? org.objectweb.asm.Type.getInternalName(owner)
        : null;
  }

  private static void requireSameTypes(Method method, Helper helper) {
    if (!org.objectweb.asm.Type.getMethodDescriptor(method).equals(Bytecode.descriptor(helper))) {
      throw new KernelCompileException(method + " lacks the types of its FUNCTION.");
    }
  }
}
