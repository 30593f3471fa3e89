package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.CudaErrors.check;
import static jcuda.driver.CUresult.CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;

import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.spi.Stream;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** Captured launches, as an executable graph. */
final class CudaGraph implements Replay {
  private final CUgraphExec executable = new CUgraphExec();

  private CudaGraph(CUgraph graph) {
    check("cuGraphInstantiateWithFlags", () -> cuGraphInstantiate(executable, graph, 0L));
  }

  /**
   * Captures what {@code launches} enqueues on the stream, and ends the capture whatever happens.
   *
   * @return null if the capture was spoilt, as when another library synchronizes the context. If a
   *     launch was at fault, it fails again when the caller makes it directly.
   */
  static @Nullable Replay capture(CUstream stream, Runnable launches) {
    // In the global mode, other threads could not allocate or load meanwhile.
    check(
        "cuStreamBeginCapture",
        () -> cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
    CUgraph graph = new CUgraph();
    try {
      launches.run();
    } catch (RuntimeException | Error e) {
      int ended = CudaErrors.codeOf(() -> cuStreamEndCapture(stream, graph));
      if (ended == CUDA_ERROR_STREAM_CAPTURE_INVALIDATED && e instanceof RuntimeException) {
        return null;
      }
      if (ended == CUDA_SUCCESS) {
        CudaErrors.cleanUpAfter(e, () -> destroy(graph));
      }
      throw e;
    }
    int ended = CudaErrors.codeOf(() -> cuStreamEndCapture(stream, graph));
    if (ended == CUDA_ERROR_STREAM_CAPTURE_INVALIDATED) {
      return null;
    }
    CudaErrors.requireSuccess("cuStreamEndCapture", ended);
    return CudaErrors.makeThenDiscard(
        () -> new CudaGraph(graph), () -> destroy(graph), CudaGraph::release);
  }

  @Override
  public void enqueueOn(Stream stream) {
    check("cuGraphLaunch", () -> cuGraphLaunch(executable, ((CudaStream) stream).handle()));
  }

  /** The driver frees a graph that is still running once it has finished. */
  @Override
  public void release() {
    check("cuGraphExecDestroy", () -> cuGraphExecDestroy(executable));
  }

  private static void destroy(CUgraph graph) {
    check("cuGraphDestroy", () -> cuGraphDestroy(graph));
  }
}
