package io.kernelflux.cuda.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.spi.Dialect;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Resources;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntBiFunction;

/** Compiles kernels with NVRTC. It needs neither a driver nor a GPU, and is safe to share. */
public final class CudaCompiler {
  private static final int OLDEST_MAJOR_VERSION = 12;
  private static final int MAX_LANES = 1024;

  /** For each multiprocessor. With 256 lanes, that allows 64 registers. */
  private static final int RESIDENT_GROUPS = 4;

  /** Kept, since NVRTC tells its own only by compiling something. */
  private static final Map<File, PtxVersion> PTX_VERSIONS = new ConcurrentHashMap<>();

  private final Nvrtc nvrtc;
  private final String prelude = Resources.read(CudaCompiler.class, "prelude.cu");
  private final int majorVersion;
  private final int minorVersion;
  private final TreeSet<Integer> architectures = new TreeSet<>();

  private CudaCompiler(Nvrtc nvrtc) {
    this.nvrtc = nvrtc;
    IntByReference major = new IntByReference();
    IntByReference minor = new IntByReference();
    check("nvrtcVersion", nvrtc.nvrtcVersion(major, minor));
    majorVersion = major.getValue();
    minorVersion = minor.getValue();
    if (majorVersion < OLDEST_MAJOR_VERSION) {
      throw new DeviceUnavailableException(
          "NVRTC %d is too old. Set %s to the folder of NVRTC 12 or 13."
              .formatted(majorVersion, NvrtcSearch.VARIABLE));
    }
    IntByReference count = new IntByReference();
    check("nvrtcGetNumSupportedArchs", nvrtc.nvrtcGetNumSupportedArchs(count));
    int[] supported = new int[count.getValue()];
    check("nvrtcGetSupportedArchs", nvrtc.nvrtcGetSupportedArchs(supported));
    Arrays.stream(supported).forEach(architectures::add);
  }

  /**
   * Loads the NVRTC at the system property {@code kernelflux.nvrtc} or the environment variable
   * {@code KERNELFLUX_NVRTC}, or, with neither set, from where toolkits are usually installed.
   *
   * @throws DeviceUnavailableException saying how to install it
   */
  public static CudaCompiler load() {
    try {
      return new CudaCompiler(NvrtcSearch.ofThisProcess().load());
    } catch (LinkageError e) {
      throw new DeviceUnavailableException(
          "NVRTC is loaded through JNA. Put net.java.dev.jna:jna on the class path.", e);
    }
  }

  /**
   * Compiles a kernel to an image that the driver can load: a CUBIN or, for an architecture that
   * this NVRTC does not know, PTX that ends with a zero byte. A kernel that launches others must
   * still be linked.
   *
   * @param architecture a compute capability: 90 for 9.0
   * @throws KernelCompileException with the compiler's log
   * @throws DeviceUnavailableException if the architecture is older than any that NVRTC knows
   */
  public byte[] compile(KernelCode code, int architecture) {
    requireSupport(architecture);
    if (code.needs() == KernelCode.Needs.NO_COMPILER) {
      return Native.toByteArray(fullSource(code), UTF_8);
    }
    PointerByReference program = new PointerByReference();
    check(
        "nvrtcCreateProgram",
        nvrtc.nvrtcCreateProgram(program, fullSource(code), code.entry() + ".cu", 0, null, null));
    try {
      return build(program.getValue(), code, architecture);
    } finally {
      check("nvrtcDestroyProgram", nvrtc.nvrtcDestroyProgram(program));
    }
  }

  /** In the driver's notation: 12060 for 12.6. */
  int version() {
    return 1000 * majorVersion + 10 * minorVersion;
  }

  File library() {
    return Native.getNativeLibrary(nvrtc).getFile();
  }

  /** Whether any driver that links this NVRTC's kernels can link that device runtime too. */
  boolean linksWith(File deviceRuntime) {
    return PtxVersion.ofLibrary(deviceRuntime).filter(ptxVersion()::canLink).isPresent();
  }

  private PtxVersion ptxVersion() {
    KernelCode nothing =
        new KernelCode(
            "nothing",
            "nothing",
            1,
            1,
            false,
            KernelCode.Needs.NOTHING,
            (code, dialect, lanes) -> "");
    return PTX_VERSIONS.computeIfAbsent(
        library(), unknown -> PtxVersion.ofText(compile(nothing, Integer.MAX_VALUE)));
  }

  boolean knows(int architecture) {
    return architectures.contains(architecture);
  }

  String fullSource(KernelCode code) {
    String bounds = "#define KF_BOUNDS " + launchBounds(code) + "\n";
    return code.source(
        new Dialect("CUDA", bounds + prelude, false, true, false, "cuda"), code.lanes());
  }

  /**
   * Only resident groups take part in a barrier loop, so its registers must leave room for some.
   */
  private static String launchBounds(KernelCode code) {
    return CudaProgram.hasBarrier(code)
        ? "LANES, " + Math.min(RESIDENT_GROUPS, MAX_LANES / code.lanes())
        : "LANES";
  }

  List<String> options(KernelCode code, int architecture) {
    String target = "--gpu-architecture=" + target(architecture);
    return code.needs() == KernelCode.Needs.DEVICE_RUNTIME
        ? List.of(target, "-rdc=true")
        : List.of(target);
  }

  void requireSupport(int architecture) {
    if (architecture < architectures.first()) {
      throw new DeviceUnavailableException(
          """
          NVRTC %d compiles for sm_%d and later, but the GPU is sm_%d. \
          For sm_50 and later, set %s to the folder of NVRTC 12.\
          """
              .formatted(majorVersion, architectures.first(), architecture, NvrtcSearch.VARIABLE));
    }
  }

  /** Prefers a CUBIN, since a driver refuses PTX from an NVRTC that is at all newer than itself. */
  private String target(int architecture) {
    return (knows(architecture) ? "sm_" : "compute_") + architectures.floor(architecture);
  }

  private byte[] build(Pointer program, KernelCode code, int architecture) {
    String[] options = options(code, architecture).toArray(String[]::new);
    int result = nvrtc.nvrtcCompileProgram(program, options.length, options);
    if (result != Nvrtc.SUCCESS) {
      byte[] log =
          fetch("ProgramLog", program, nvrtc::nvrtcGetProgramLogSize, nvrtc::nvrtcGetProgramLog);
      throw new KernelCompileException(
          "Kernel %s does not compile for %s: %s\n%s"
              .formatted(
                  code.name(),
                  target(architecture),
                  describe("nvrtcCompileProgram", result),
                  Native.toString(log, UTF_8.name()).strip()));
    }
    return knows(architecture)
        ? fetch("CUBIN", program, nvrtc::nvrtcGetCUBINSize, nvrtc::nvrtcGetCUBIN)
        : fetch("PTX", program, nvrtc::nvrtcGetPTXSize, nvrtc::nvrtcGetPTX);
  }

  private byte[] fetch(
      String output,
      Pointer program,
      ToIntBiFunction<Pointer, LongByReference> getSize,
      ToIntBiFunction<Pointer, byte[]> get) {
    LongByReference size = new LongByReference();
    check("nvrtcGet" + output + "Size", getSize.applyAsInt(program, size));
    byte[] bytes = new byte[Math.toIntExact(size.getValue())];
    check("nvrtcGet" + output, get.applyAsInt(program, bytes));
    return bytes;
  }

  private void check(String call, int result) {
    if (result != Nvrtc.SUCCESS) {
      throw new DeviceException(describe(call, result));
    }
  }

  private String describe(String call, int result) {
    return call + " failed with " + nvrtc.nvrtcGetErrorString(result) + " (" + result + ").";
  }
}
