package io.kernelflux.cuda.internal;

import com.sun.jna.Platform;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An optional library of the CUDA toolkit: what it is called, and where it is sought. */
enum ToolkitLibrary {
  CUBLAS("cuBLAS", 0, "cublas%s_v2"),
  CUSOLVER("cuSOLVER", 1, "cusolverDn%s");

  private static final String OFF = "off";

  final String title;
  private final String stem = name().toLowerCase(Locale.ROOT);
  private final String variable = "KERNELFLUX_" + name();

  /** How far the major version in its file's name is behind the toolkit's. */
  private final int versionLag;

  private final String symbolPattern;

  ToolkitLibrary(String title, int versionLag, String symbolPattern) {
    this.title = title;
    this.versionLag = versionLag;
    this.symbolPattern = symbolPattern;
  }

  /** The name under which it exports a function such as {@code Create}. */
  String symbol(String function) {
    return symbolPattern.formatted(function);
  }

  /** Tells one build from another without loading it, which can take seconds. */
  String describe(CudaCompiler compiler) {
    return title
        + find(compiler)
            .map(file -> " %s (%s bytes)".formatted(file, file.length()))
            .orElse(setting().equals(OFF) ? " off" : " absent");
  }

  Optional<LibraryCalls> findOrWarn(String consequence) {
    CudaCompiler compiler = CudaCompiler.load();
    Optional<File> found = find(compiler);
    if (found.isEmpty() && setting().isBlank()) {
      System.getLogger(ToolkitLibrary.class.getName())
          .log(
              System.Logger.Level.WARNING,
              "%s, since there is no %s beside NVRTC. %s"
                  .formatted(consequence, fileName(compiler), advice()));
    }
    return found.map(file -> new LibraryCalls(this, file));
  }

  String advice() {
    return "Set %s to the file of a %s that works, or to %s.".formatted(variable, title, OFF);
  }

  private Optional<File> find(CudaCompiler compiler) {
    String setting = setting();
    if (!setting.isBlank()) {
      return setting.equals(OFF)
          ? Optional.empty()
          : Optional.of(new File(setting).getAbsoluteFile());
    }
    // A toolkit and a conda environment have one folder. With pip, each library has its own.
    List<String> folders = List.of("", "../../" + stem + "/lib", "../../" + stem + "/bin");
    return NvrtcSearch.ofThisProcess()
        .filesNear(compiler.library(), folders, fileName(compiler))
        .findFirst();
  }

  /** That of NVRTC's toolkit, which the driver is known to run. */
  private String fileName(CudaCompiler compiler) {
    return (Platform.isWindows() ? "%s64_%s.dll" : "lib%s.so.%s")
        .formatted(stem, compiler.version() / 1000 - versionLag);
  }

  private String setting() {
    String property = System.getProperty("kernelflux." + stem, "");
    return property.isBlank() ? System.getenv().getOrDefault(variable, "") : property;
  }
}
