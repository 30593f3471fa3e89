package io.kernelflux.cli.common;

import io.kernelflux.LoopStrategy;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Enum constants as the command line spells them: {@code HOST_ASYNC} is {@code host-async}. */
public final class Spelling {
  private Spelling() {}

  public static String of(Enum<?> constant) {
    return normalize(constant.name());
  }

  public static List<String> of(List<? extends Enum<?>> constants) {
    return constants.stream().map(Spelling::of).toList();
  }

  /** Also takes the constant's own name, which is how the library's messages spell it. */
  public static <E extends Enum<?>> void register(Class<E> type, CommandLine line) {
    line.registerConverter(type, text -> parse(List.of(type.getEnumConstants()), text));
  }

  private static <E extends Enum<?>> E parse(List<E> constants, String text) {
    int index = of(constants).indexOf(normalize(text));
    if (index < 0) {
      throw new TypeConversionException(
          "'" + text + "' is not one of: " + String.join(", ", of(constants)));
    }
    return constants.get(index);
  }

  private static String normalize(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** What the help lists for {@code --strategy}. */
  public static final class Strategies implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return of(List.of(LoopStrategy.values())).iterator();
    }
  }
}
