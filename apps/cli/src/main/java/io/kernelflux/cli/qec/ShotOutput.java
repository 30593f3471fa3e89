package io.kernelflux.cli.qec;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.qec.ShotFiles;
import io.kernelflux.qec.ShotFormat;
import io.kernelflux.qec.Shots;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;
import reactor.core.publisher.Flux;

/** {@code -o} and {@code --format}, for every command whose result is shots. */
final class ShotOutput {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      converter = Format.class,
      description = "01 for a line of 0 and 1 a shot, or b8 for packed bytes. Default: 01.")
  private ShotFormat format = ShotFormat.TEXT;

  @Mixin private final OutputOption output = new OutputOption();

  /** Refuses a mistyped path now, and returns what writes the result. */
  Consumer<Flux<Shots>> checked(Streams streams) {
    return writerTo(output.destination(streams));
  }

  Consumer<Flux<Shots>> writerTo(Destination destination) {
    return shots ->
        destination.write(
            out -> ShotFiles.write(shots, out, format),
            file -> ShotFiles.write(shots, file, format));
  }

  Path path() {
    return output.path();
  }

  /** Reads a format by Stim's name for it. */
  static final class Format implements ITypeConverter<ShotFormat> {
    @Override
    public ShotFormat convert(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "01" -> ShotFormat.TEXT;
        case "b8" -> ShotFormat.B8;
        default -> throw new TypeConversionException("'" + text + "' is not one of: 01, b8");
      };
    }
  }
}
