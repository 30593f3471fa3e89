package io.kernelflux.opencl.internal;

import com.sun.jna.Library;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Shortens the time for which PoCL's compiler holds the JVM's signal handlers.
 *
 * <p>LLVM installs handlers once in a process, early in PoCL's start-up. They are one-shot, so two
 * Java threads that reach a safepoint together before that start-up ends can kill the process.
 * Provoking the installation beforehand, with a call that does little else, lets it be undone at
 * once.
 */
final class PoclSignals {
  private static final String DEFAULT_VENDORS = "/etc/OpenCL/vendors";
  private static final int RTLD_LAZY_LOCAL = 1;

  /** JNA unloads a library that is unreachable, and LLVM would forget what it has done. */
  private static final List<NativeLibrary> LOADED = new ArrayList<>();

  private PoclSignals() {}

  static void defuse() {
    List<String> libraries = Platform.isLinux() ? registeredLibraries() : List.of();
    // PoCL provokes LLVM only along with its own handler, so that stays unless we have done so.
    if (!libraries.isEmpty() && libraries.stream().allMatch(PoclSignals::provokeLlvm)) {
      SignalHandlers.forbidPocls();
    }
  }

  private static boolean provokeLlvm(String library) {
    try {
      NativeLibrary pocl =
          NativeLibrary.getInstance(library, Map.of(Library.OPTION_OPEN_FLAGS, RTLD_LAZY_LOCAL));
      LOADED.add(pocl);
      var installHandlers = pocl.getFunction("LLVMEnablePrettyStackTrace");
      SignalHandlers.preservedAcross(() -> installHandlers.invokeInt(new Object[0]));
      return true;
    } catch (LinkageError hiddenOrBroken) {
      return false; // Discovery restores the handlers too, only later.
    }
  }

  /** The builds of PoCL that the loader is about to open. */
  private static List<String> registeredLibraries() {
    String vendors = Objects.requireNonNullElse(System.getenv("OCL_ICD_VENDORS"), DEFAULT_VENDORS);
    List<String> libraries = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(vendors), "*pocl*.icd")) {
      for (Path file : files) {
        libraries.add(Files.readString(file).strip());
      }
    } catch (IOException unreadable) {
      // Then the loader will not find them there either.
    }
    return libraries;
  }
}
