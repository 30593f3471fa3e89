package io.kernelflux.simulator;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static jcuda.driver.CUresult.CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE;
import static jcuda.driver.CUresult.CUDA_ERROR_ILLEGAL_ADDRESS;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_CONTEXT;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_HANDLE;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_PTX;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_VALUE;
import static jcuda.driver.CUresult.CUDA_ERROR_LAUNCH_FAILED;
import static jcuda.driver.CUresult.CUDA_ERROR_MISALIGNED_ADDRESS;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.CUstream_flags.CU_STREAM_NON_BLOCKING;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRetain;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchCooperativeKernel;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteOrder;
import java.util.concurrent.CompletableFuture;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program that calls JCuda itself, and gets wrong what a back end could. */
@OnSimulator
class DriverRulesTest {
  private static final String STORE_SEVEN =
      """
      .version 8.0
      .target sm_90
      .address_size 64
      .visible .entry seven(.param .u64 x)
      .maxntid 64, 1, 1
      {
        .reg .b64 %at;
        ld.param.u64 %at, [x];
        st.global.u32 [%at], 7;
        ret;
      }
      """;

  private final Simulator simulator = Simulator.get();
  private final CUfunction seven = new CUfunction();
  private final CUdeviceptr x = new CUdeviceptr();
  private final Pointer host = new Pointer();
  private final CUstream first = new CUstream();
  private final CUstream second = new CUstream();

  @BeforeEach
  void open() {
    simulator.setGpuCount(2);
    CUmodule module = new CUmodule();
    assertThat(
            new int[] {
              cuInit(0),
              enterContextOf(0),
              cuModuleLoadData(module, (STORE_SEVEN + '\0').getBytes(US_ASCII)),
              cuModuleGetFunction(seven, module, "seven"),
              cuMemAlloc(x, 8),
              cuMemAllocHost(host, 8),
              cuStreamCreate(first, CU_STREAM_NON_BLOCKING),
              cuStreamCreate(second, CU_STREAM_NON_BLOCKING)
            })
        .containsOnly(CUDA_SUCCESS);
    host.getByteBuffer(0, 8).putLong(0);
  }

  @AfterEach
  void abandonEverything() {
    assertThat(simulator.complaints()).isEmpty();
    simulator.restart();
  }

  @Test
  void newMemoryHoldsGarbageAndACopyIsThereOnlyAfterAWait() {
    cuMemcpyDtoHAsync(host, x, 4, first);
    assertThat(hostValue()).isZero();

    assertThat(cuStreamSynchronize(first)).isZero();
    assertThat(hostValue()).isNotZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMissingWaitBetweenStreamsIsCaughtWhicheverRunsFirst(boolean writerFirst) {
    launch(1, 1, x, first);
    cuMemcpyDtoHAsync(host, x, 4, second);

    assertThat(cuStreamSynchronize(writerFirst ? first : second)).isZero();
    assertRefused(
        cuStreamSynchronize(writerFirst ? second : first),
        CUDA_ERROR_LAUNCH_FAILED,
        "race between streams",
        "kernel seven writes",
        "a download reads");
  }

  @Test
  void aStreamDoesNotWaitForTheDefaultStream() {
    cuMemsetD32Async(x, 1, 2, null);
    launch(1, 1, x, first);

    assertThat(cuStreamSynchronize(first)).isZero();
    assertRefused(cuStreamSynchronize(null), CUDA_ERROR_LAUNCH_FAILED, "race between streams");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEventOrTheHostOrdersTwoStreams(boolean byEvent) {
    launch(1, 1, x, first);
    if (byEvent) {
      CUevent written = new CUevent();
      cuEventCreate(written, 0);
      cuEventRecord(written, first);
      cuStreamWaitEvent(second, written, 0);
    } else {
      cuStreamSynchronize(first);
    }
    cuMemcpyDtoHAsync(host, x, 4, second);

    assertThat(cuStreamSynchronize(second)).isZero();
    assertThat(hostValue()).isEqualTo(7);
  }

  @Test
  void aLaunchBeyondItsLimitsIsRefusedAndHarmsNothing() {
    assertRefused(launch(0, 1, x, first), CUDA_ERROR_INVALID_VALUE, "not 0 of 1");
    assertRefused(launch(1, 65, x, first), CUDA_ERROR_INVALID_VALUE, "1 to 64 lanes");
    assertRefused(cooperate(7), CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, "only 6");

    assertThat(cooperate(6)).isZero();
    assertThat(cuStreamSynchronize(first)).isZero();
  }

  @Test
  void aRangeMustLieInOneAllocation() {
    assertRefused(cuMemsetD32Async(x, 0, 3, first), CUDA_ERROR_INVALID_VALUE, "range");
    assertRefused(
        cuMemcpyDtoHAsync(host.withByteOffset(4), x, 8, first), CUDA_ERROR_INVALID_VALUE, "pinned");
  }

  @Test
  void aKernelsFaultComesLaterAndFailsEveryCallAfterIt() {
    CUdeviceptr stale = x.withByteOffset(0);
    cuMemFree(x);

    assertThat(launch(1, 1, stale, first)).isZero();
    assertRefused(cuStreamSynchronize(first), CUDA_ERROR_ILLEGAL_ADDRESS, "was freed");
    assertThat(cuStreamSynchronize(second)).isEqualTo(CUDA_ERROR_ILLEGAL_ADDRESS);
    assertThat(cuMemAlloc(x, 8)).isEqualTo(CUDA_ERROR_ILLEGAL_ADDRESS);
  }

  @Test
  void anAccessMustBeAligned() {
    launch(1, 1, x.withByteOffset(2), first);

    assertRefused(cuStreamSynchronize(first), CUDA_ERROR_MISALIGNED_ADDRESS, "not aligned");
  }

  @Test
  void aHandleServesOnlyInItsOwnContextAndUntilItIsReleased() {
    int onNewThread =
        CompletableFuture.supplyAsync(() -> launch(1, 1, x, first), run -> new Thread(run).start())
            .join();
    assertRefused(onNewThread, CUDA_ERROR_INVALID_CONTEXT, "no live context");

    cuStreamDestroy(second);
    assertRefused(launch(1, 1, x, second), CUDA_ERROR_INVALID_HANDLE, "released");

    enterContextOf(1);
    assertRefused(launch(1, 1, x, first), CUDA_ERROR_INVALID_CONTEXT, "another context");
  }

  @Test
  void anInstructionThatTheSimulatorLacksIsRefusedWithItsLine() {
    String ptx = STORE_SEVEN.replace("ret;", "activemask.b32 %at;") + '\0';

    assertRefused(
        cuModuleLoadData(new CUmodule(), ptx.getBytes(US_ASCII)),
        CUDA_ERROR_INVALID_PTX,
        "PTX line 10: the simulator does not support activemask.b32");
  }

  private static int enterContextOf(int index) {
    CUdevice device = new CUdevice();
    CUcontext context = new CUcontext();
    return cuDeviceGet(device, index)
        | cuDevicePrimaryCtxRetain(context, device)
        | cuCtxSetCurrent(context);
  }

  private int launch(int groups, int lanes, CUdeviceptr target, CUstream stream) {
    Pointer arguments = Pointer.to(Pointer.to(target));
    return cuLaunchKernel(seven, groups, 1, 1, lanes, 1, 1, 0, stream, arguments, null);
  }

  private int cooperate(int groups) {
    return cuLaunchCooperativeKernel(
        seven, groups, 1, 1, 1, 1, 1, 0, first, Pointer.to(Pointer.to(x)));
  }

  private int hostValue() {
    return host.getByteBuffer(0, 4).order(ByteOrder.nativeOrder()).getInt();
  }

  private void assertRefused(int result, int expected, String... phrases) {
    assertThat(result).isEqualTo(expected);
    assertThat(simulator.complaints()).contains(phrases);
    simulator.forgetComplaints();
  }
}
