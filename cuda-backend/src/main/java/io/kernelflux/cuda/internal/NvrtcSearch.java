package io.kernelflux.cuda.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.ptr.IntByReference;
import io.kernelflux.DeviceUnavailableException;
import java.io.File;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds NVRTC and the device runtime, which come with the CUDA toolkit and not with the driver. */
final class NvrtcSearch {
  static final String PROPERTY = "kernelflux.nvrtc";
  static final String VARIABLE = "KERNELFLUX_NVRTC";

  private static final List<String> NAMES =
      Platform.isWindows()
          ? List.of("nvrtc64_130_0.dll", "nvrtc64_120_0.dll")
          : List.of("libnvrtc.so.13", "libnvrtc.so.12");
  private static final String BUILT_INS =
      Platform.isWindows() ? "nvrtc-builtins64_%s%s.dll" : "libnvrtc-builtins.so.%s.%s";
  private static final List<String> SUBFOLDERS =
      List.of("", "lib64", "lib", "bin", "bin/x64", "Library/bin", "Library/bin/x64");

  private static final String DEVICE_RUNTIME =
      Platform.isWindows() ? "cudadevrt.lib" : "libcudadevrt.a";

  /** Where a toolkit or a conda environment has the device runtime, from NVRTC's folder. */
  private static final List<String> DEVICE_RUNTIME_FOLDERS =
      Platform.isWindows()
          ? List.of(".", "../lib/x64", "../lib", "../../lib/x64", "../../lib")
          : List.of(".", "../targets/x86_64-linux/lib");

  /** Held for good, since JNA unloads a library that is no longer reachable. */
  private static final Map<String, Nvrtc> LOADED = new ConcurrentHashMap<>();

  private static final Set<NativeLibrary> LOADED_BUILT_INS = ConcurrentHashMap.newKeySet();

  private final Map<String, String> environment;
  private final String setting;

  /** A blank property, like a blank variable, counts as unset. */
  NvrtcSearch(String property, Map<String, String> environment) {
    this.environment = environment;
    this.setting = property.isBlank() ? environment.getOrDefault(VARIABLE, "") : property;
  }

  static NvrtcSearch ofThisProcess() {
    return new NvrtcSearch(System.getProperty(PROPERTY, ""), System.getenv());
  }

  /** The paths and bare names to try, best first. A setting rules out all others. */
  List<String> candidates() {
    if (!setting.isBlank()) {
      File chosen = new File(setting);
      return chosen.isFile() ? List.of(chosen.getAbsolutePath()) : librariesIn(chosen).toList();
    }
    Stream<File> named =
        Stream.of("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX")
            .map(variable -> environment.getOrDefault(variable, ""))
            .filter(folder -> !folder.isBlank())
            .map(File::new);
    Stream<String> found =
        Stream.concat(named, defaultToolkits()).flatMap(NvrtcSearch::librariesIn);
    return Stream.concat(found, NAMES.stream()).distinct().toList();
  }

  /** The first candidate that loads. */
  Nvrtc load() {
    List<String> candidates = candidates();
    List<LinkageError> failures = new ArrayList<>();
    for (String candidate : candidates) {
      try {
        return LOADED.computeIfAbsent(candidate, NvrtcSearch::link);
      } catch (LinkageError e) {
        failures.add(e);
      }
    }
    DeviceUnavailableException missing = new DeviceUnavailableException(advice(candidates));
    failures.forEach(missing::addSuppressed);
    throw missing;
  }

  /** The device runtimes beside this NVRTC, and then those beside the other candidates. */
  Stream<File> deviceRuntimesNear(File nvrtc) {
    return filesNear(nvrtc, DEVICE_RUNTIME_FOLDERS, DEVICE_RUNTIME);
  }

  /** Likewise for any file, in folders that are given from NVRTC's own. */
  Stream<File> filesNear(File nvrtc, List<String> folders, String name) {
    return Stream.concat(Stream.of(nvrtc), candidates().stream().map(File::new))
        .filter(File::isAbsolute)
        .map(File::getParentFile)
        .flatMap(home -> folders.stream().map(folder -> new File(home, folder)))
        .map(folder -> new File(folder, name))
        .filter(File::isFile);
  }

  private String advice(List<String> tried) {
    if (!setting.isBlank()) {
      return """
          %s or -D%s is "%s", but no NVRTC loads from there. \
          Give the library %s, or its folder; or remove the setting.\
          """
          .formatted(VARIABLE, PROPERTY, setting, String.join(" or ", NAMES));
    }
    return """
        NVRTC, which compiles kernels for CUDA, is not installed. Install the CUDA toolkit 12 or 13, \
        or conda-forge's cuda-nvrtc. If it is in an unusual place, set %s or -D%s to its folder. \
        Searched CUDA_HOME, CUDA_PATH, CONDA_PREFIX and the toolkit's default folder, and tried %s.\
        """
        .formatted(VARIABLE, PROPERTY, String.join(", ", tried));
  }

  private Stream<File> defaultToolkits() {
    if (!Platform.isWindows()) {
      return Stream.of(new File("/usr/local/cuda"), new File("/opt/cuda"));
    }
    String programs = environment.getOrDefault("ProgramFiles", "C:\\Program Files");
    File[] versions = new File(programs, "NVIDIA GPU Computing Toolkit/CUDA").listFiles();
    return Stream.ofNullable(versions).flatMap(Arrays::stream).sorted(Comparator.reverseOrder());
  }

  private static Stream<String> librariesIn(File root) {
    return NAMES.stream()
        .flatMap(name -> SUBFOLDERS.stream().map(folder -> new File(new File(root, folder), name)))
        .filter(File::isFile)
        .map(File::getAbsolutePath);
  }

  private static Nvrtc link(String library) {
    Nvrtc nvrtc =
        Native.load(library, Nvrtc.class, Map.of(Library.OPTION_STRING_ENCODING, UTF_8.name()));
    // JNA links each function at its first call. A wrong library should fail here instead.
    for (Method function : Nvrtc.class.getDeclaredMethods()) {
      Native.getNativeLibrary(nvrtc).getFunction(function.getName());
    }
    loadBuiltInsBeside(nvrtc);
    return nvrtc;
  }

  /**
   * NVRTC opens these by their bare name when it first compiles. Unless its folder is on the
   * loader's path, that can fail if they are not already loaded.
   */
  private static void loadBuiltInsBeside(Nvrtc nvrtc) {
    IntByReference major = new IntByReference();
    IntByReference minor = new IntByReference();
    nvrtc.nvrtcVersion(major, minor);
    File folder = Native.getNativeLibrary(nvrtc).getFile().getParentFile();
    File file = new File(folder, BUILT_INS.formatted(major.getValue(), minor.getValue()));
    if (file.isAbsolute() && file.isFile()) {
      LOADED_BUILT_INS.add(NativeLibrary.getInstance(file.getPath()));
    }
  }
}
